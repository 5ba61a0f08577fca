package com.example.market;

import dev.firn.id.entity.SnowflakeId;

public class Stall {

	@SnowflakeId
	StallId id;

	String name = "fruit";

}
