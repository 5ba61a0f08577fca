package dev.firn.drill;

import dev.firn.id.block.BlockCounters;

import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;

/** Gives a node further counters to show. */
record CounterUser(BlockCounters counters) implements ApplicationRunner {

	@Override
	public void run(ApplicationArguments arguments) {
		this.counters.next("invoices");
		this.counters.next("parcels");
	}

}
