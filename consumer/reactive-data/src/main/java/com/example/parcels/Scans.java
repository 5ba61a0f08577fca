package com.example.parcels;

import reactor.core.publisher.Flux;

import org.springframework.data.mongodb.repository.ReactiveMongoRepository;

public interface Scans extends ReactiveMongoRepository<Scan, Long> {

	Flux<Scan> findByParcelOrderById(ParcelId parcel);

}
