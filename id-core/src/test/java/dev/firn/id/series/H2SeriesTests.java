package dev.firn.id.series;

import java.util.UUID;

class H2SeriesTests extends SeriesContract.WithRowLocks {

	@Override
	String url() {
		return "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1;IGNORECASE=TRUE";
	}

}
