package com.example.hidden;

import dev.firn.id.TypedId;
import dev.firn.id.entity.Ids;
import dev.firn.id.entity.PublicId;

/** The one typed id of an application whose package this is. */
@PublicId("ord")
public record OrderId(long value) implements TypedId {

	public OrderId {
		if (value == 13) {
			throw new IllegalArgumentException(value + " is unlucky");
		}
	}

	@Override
	public String toString() {
		return Ids.text(this);
	}

}
