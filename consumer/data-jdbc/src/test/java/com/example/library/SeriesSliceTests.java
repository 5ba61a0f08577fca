package com.example.library;

import dev.firn.id.series.DocumentNumbers;
import org.junit.jupiter.api.RepeatedTest;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.test.context.TestPropertySource;

import static org.assertj.core.api.Assertions.assertThat;

@TestPropertySource(properties = "firn.series.loans.format=L-{n}")
class SeriesSliceTests extends PlainJdbcSlice {

	@RepeatedTest(2)
	void eachTestIsRolledBackAndSoStartsAtOne(@Autowired DocumentNumbers numbers) {
		assertThat(numbers.series("loans").next(2)).containsExactly("L-1", "L-2");
	}

}
