package com.example.depot;

import org.junit.jupiter.api.Test;
import org.mybatis.spring.boot.test.autoconfigure.MybatisTest;

import org.springframework.beans.factory.annotation.Autowired;

import static org.assertj.core.api.Assertions.assertThat;

@MybatisTest(properties = "firn.node.zone=${ZONE}")
class MyBatisSliceTests {

	@Test
	void sliceGeneratesWhateverTheProductionNodeSettings(@Autowired Parcels parcels) {
		Parcel parcel = new Parcel();
		parcels.insert(parcel);
		assertThat(parcels.find(parcel.id).id).isEqualTo(parcel.id);
	}

}
