package dev.firn.sample;

import dev.firn.id.TypedId;
import dev.firn.id.entity.Ids;
import dev.firn.id.entity.PublicId;

/** A bigint in the table, and {@code cus_} and 26 symbols in JSON and URLs. */
@PublicId("cus")
record CustomerId(long value) implements TypedId {

	@Override
	public String toString() {
		return Ids.text(this);
	}

}
