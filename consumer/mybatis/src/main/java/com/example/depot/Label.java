package com.example.depot;

import dev.firn.id.entity.SnowflakeId;

/** No insert takes this class, so start-up warns of it. */
public class Label {

	@SnowflakeId
	Long id;

}
