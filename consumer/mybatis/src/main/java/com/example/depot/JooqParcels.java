package com.example.depot;

import dev.firn.id.SnowflakeGenerator;
import org.jooq.Converter;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.SQLDataType;

import org.springframework.stereotype.Component;

import static org.jooq.impl.DSL.field;
import static org.jooq.impl.DSL.table;

@Component
record JooqParcels(DSLContext sql, SnowflakeGenerator ids) {

	static final Field<ParcelId> ID = field("id", SQLDataType.BIGINT
		.asConvertedDataType(Converter.ofNullable(Long.class, ParcelId.class, ParcelId::new, ParcelId::value)));

	static final Field<String> ITEM = field("item", String.class);

	ParcelId add(String item) {
		ParcelId id = new ParcelId(ids.nextId());
		sql.insertInto(table("parcel"), ID, ITEM).values(id, item).execute();
		return id;
	}

	ParcelId find(String item) {
		return sql.select(ID).from(table("parcel")).where(ITEM.eq(item)).fetchSingle(ID);
	}

}
