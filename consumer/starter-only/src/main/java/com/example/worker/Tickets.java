package com.example.worker;

import dev.firn.id.SnowflakeGenerator;

import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.CommandLineRunner;
import org.springframework.context.annotation.Profile;
import org.springframework.stereotype.Component;

/** Uses a named generator beside the unnamed one. */
@Component
@Profile("named")
record Tickets(@Qualifier("tickets") SnowflakeGenerator named,
		SnowflakeGenerator unnamed) implements CommandLineRunner {

	@Override
	public void run(String... args) {
		System.out.println("Ticket " + this.named.nextId() + " has the layout " + this.named.layout()
				+ ", and other ids " + this.unnamed.layout().bits());
	}

}
