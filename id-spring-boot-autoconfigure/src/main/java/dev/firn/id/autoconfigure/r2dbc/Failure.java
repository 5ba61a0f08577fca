package dev.firn.id.autoconfigure.r2dbc;

import java.util.stream.Stream;

import io.r2dbc.spi.R2dbcException;

/** The failures that have a remedy. Drivers do not agree on their exception classes. */
enum Failure {

	MISSING_TABLE("42P01|42S0[234]|90079|1049"), DUPLICATE_KEY("23505|1062"),

	/** The database rolled the work back because of another transaction. */
	CONFLICT("40001|40P01|90131|1020|1412|3101"),

	NOT_ALLOWED("42501|90040|90096|1044|114[23]"), OTHER(".*");

	/** SQLSTATEs, and MySQL's codes, since it gives many errors the same state. */
	private final String codes;

	Failure(String codes) {
		this.codes = codes;
	}

	static Failure of(R2dbcException ex) {
		return Stream.of(values())
			.filter((it) -> String.valueOf(ex.getSqlState()).matches(it.codes)
					|| Integer.toString(ex.getErrorCode()).matches(it.codes))
			.findFirst()
			.orElseThrow();
	}

}
