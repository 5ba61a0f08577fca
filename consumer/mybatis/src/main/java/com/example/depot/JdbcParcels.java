package com.example.depot;

import dev.firn.id.SnowflakeGenerator;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
record JdbcParcels(JdbcClient jdbc, SnowflakeGenerator ids) {

	ParcelId add(String item) {
		ParcelId id = new ParcelId(ids.nextId());
		jdbc.sql("insert into parcel (id, item) values (?, ?)").params(id.value(), item).update();
		return id;
	}

	ParcelId find(String item) {
		return new ParcelId(jdbc.sql("select id from parcel where item = ?").param(item).query(Long.class).single());
	}

}
