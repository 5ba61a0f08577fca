package dev.firn.id.autoconfigure.properties;

/** Matches unless {@code firn.enabled} is off. */
public final class OnFirnEnabled extends OnSwitch {

	OnFirnEnabled() {
		super("firn.enabled", true);
	}

}
