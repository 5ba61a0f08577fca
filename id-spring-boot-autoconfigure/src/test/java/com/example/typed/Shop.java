package com.example.typed;

import dev.firn.id.TypedId;
import dev.firn.id.entity.PublicId;

import org.springframework.boot.autoconfigure.AutoConfigurationPackage;

/** An application in a package of its own, so that a scan finds only its ids. */
@AutoConfigurationPackage
public class Shop {

	public interface ShopId extends TypedId {

	}

	public record CustomerId(long value) implements ShopId {
	}

	@PublicId(value = "evt", hidden = false)
	public record EventId(long value) implements TypedId {
	}

}
