package com.example.depot;

import dev.firn.id.entity.SnowflakeId;

public class Parcel {

	@SnowflakeId
	ParcelId id;

	ParcelId replaces;

}
