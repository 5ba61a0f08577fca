package com.example.forms;

import dev.firn.id.TypedId;
import dev.firn.id.entity.Ids;

/** Not hidden, but Data REST needs its text. */
record PaymentId(long value) implements TypedId {

	@Override
	public String toString() {
		return Ids.text(this);
	}

}
