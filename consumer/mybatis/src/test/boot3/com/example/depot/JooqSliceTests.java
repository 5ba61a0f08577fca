package com.example.depot;

import dev.firn.id.series.DocumentNumbers;
import org.junit.jupiter.api.Test;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.autoconfigure.jooq.JooqTest;

import static org.assertj.core.api.Assertions.assertThat;

@JooqTest
class JooqSliceTests {

	@Test
	void theSliceHasDocumentNumbers(@Autowired DocumentNumbers numbers) {
		assertThat(numbers.series("waybills").in("south").next()).isEqualTo("WB-001");
	}

}
