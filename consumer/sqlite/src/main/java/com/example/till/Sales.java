package com.example.till;

import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.block.BlockCounters;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

@Service
class Sales {

	private final JdbcClient sql;

	private final SnowflakeGenerator ids;

	private final BlockCounters counters;

	Sales(JdbcClient sql, SnowflakeGenerator ids, BlockCounters counters) {
		this.sql = sql;
		this.ids = ids;
		this.counters = counters;
	}

	/** Returns how many sales there are then. */
	@Transactional
	int ringUp(int count) {
		for (int i = 0; i < count; i++) {
			this.sql.sql("INSERT INTO sale VALUES (?, ?)")
				.params(this.ids.nextId(), this.counters.next("receipts"))
				.update();
		}
		return this.sql.sql("SELECT COUNT(*) FROM sale").query(Integer.class).single();
	}

}
