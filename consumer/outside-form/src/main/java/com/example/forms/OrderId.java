package com.example.forms;

import dev.firn.id.TypedId;
import dev.firn.id.entity.Ids;
import dev.firn.id.entity.PublicId;

@PublicId("ord")
record OrderId(long value) implements TypedId {

	@Override
	public String toString() {
		return Ids.text(this);
	}

}
