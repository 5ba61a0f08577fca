package com.example.parcels;

import java.util.UUID;

import dev.firn.id.entity.SnowflakeId;
import dev.firn.id.entity.UuidV7Id;

import org.springframework.data.annotation.Id;
import org.springframework.data.annotation.Version;
import org.springframework.data.relational.core.mapping.Table;

@Table
public record Parcel(@Id @SnowflakeId ParcelId id, ParcelId follows, @UuidV7Id(nonKey = true) UUID label,
		@Version Long version) {

	static Parcel after(ParcelId earlier) {
		return new Parcel(null, earlier, null, null);
	}

}
