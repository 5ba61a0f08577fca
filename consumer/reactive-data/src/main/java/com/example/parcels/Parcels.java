package com.example.parcels;

import reactor.core.publisher.Flux;

import org.springframework.data.r2dbc.repository.Query;
import org.springframework.data.r2dbc.repository.R2dbcRepository;

public interface Parcels extends R2dbcRepository<Parcel, ParcelId> {

	Flux<Parcel> findByFollowsOrderById(ParcelId earlier);

	@Query("SELECT id FROM parcel WHERE follows = :earlier ORDER BY id")
	Flux<ParcelId> idsAfter(ParcelId earlier);

}
