package com.example.parcels;

import dev.firn.id.entity.SnowflakeId;

import org.springframework.data.annotation.Id;
import org.springframework.data.mongodb.core.mapping.Document;

@Document
public record Scan(@Id @SnowflakeId Long id, ParcelId parcel, int step) {
}
