package com.example.kiosk;

import dev.firn.id.TypedId;
import dev.firn.id.entity.Ids;
import dev.firn.id.entity.PublicId;

/** It is comparable since Boot 3.5's keyset scrolling needs that. */
@PublicId("ord")
public record OrderId(long value) implements TypedId, Comparable<OrderId> {

	@Override
	public String toString() {
		return Ids.text(this);
	}

	@Override
	public int compareTo(OrderId other) {
		return Long.compare(this.value, other.value);
	}

}
