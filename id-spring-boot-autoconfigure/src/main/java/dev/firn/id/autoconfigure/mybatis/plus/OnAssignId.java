package dev.firn.id.autoconfigure.mybatis.plus;

import dev.firn.id.autoconfigure.properties.OnSwitch;

/** Matches if {@code firn.mybatis-plus.assign-id} is on. */
final class OnAssignId extends OnSwitch {

	static final String KEY = "firn.mybatis-plus.assign-id";

	OnAssignId() {
		super(KEY, false);
	}

}
