package dev.firn.id.autoconfigure.web;

import dev.firn.id.autoconfigure.properties.OnSwitch;

/** Matches if {@code firn.web.enabled} is on. */
final class OnWebEnabled extends OnSwitch {

	OnWebEnabled() {
		super("firn.web.enabled", false);
	}

}
