package com.example.parcels;

import java.util.List;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

import org.springframework.beans.factory.annotation.Autowired;

import static org.assertj.core.api.Assertions.assertThat;

@ExtendWith(Servers.class)
class R2dbcSliceTests extends R2dbcSlice {

	@Test
	void sliceGeneratesTypedIdsThatQueriesTakeAndGive(@Autowired Parcels parcels) {
		Parcel first = parcels.save(Parcel.after(null)).block();
		List<Parcel> later = parcels.saveAll(List.of(Parcel.after(first.id()), Parcel.after(first.id())))
			.collectList()
			.block();
		assertThat(first.label().version()).isEqualTo(7);
		assertThat(parcels.findById(first.id()).block()).isEqualTo(first);
		assertThat(parcels.save(first).block()).isEqualTo(new Parcel(first.id(), null, first.label(), 1L));
		List<ParcelId> ids = later.stream().map(Parcel::id).toList();
		assertThat(parcels.findByFollowsOrderById(first.id()).collectList().block()).isEqualTo(later);
		assertThat(parcels.findAllById(ids).collectList().block()).containsExactlyInAnyOrderElementsOf(later);
		assertThat(parcels.idsAfter(first.id()).collectList().block()).isEqualTo(ids);
	}

}
