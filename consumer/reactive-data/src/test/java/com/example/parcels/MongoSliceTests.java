package com.example.parcels;

import java.util.List;
import java.util.stream.IntStream;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

import org.springframework.beans.factory.annotation.Autowired;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(Servers.class)
class MongoSliceTests extends MongoSlice {

	@Test
	void sliceGivesABatchIdsInItsOrder(@Autowired Scans scans) {
		ParcelId parcel = new ParcelId(1);
		List<Integer> steps = IntStream.range(0, 1000).boxed().toList();
		scans.saveAll(steps.stream().map((step) -> new Scan(null, parcel, step)).toList()).blockLast();
		assertThat(scans.findByParcelOrderById(parcel).map(Scan::step).collectList().block()).isEqualTo(steps);
	}

}
