package com.example.parcels;

import java.time.Duration;
import java.util.List;

import com.mongodb.reactivestreams.client.MongoClient;
import com.mongodb.reactivestreams.client.MongoClients;
import dev.firn.id.servers.MongoServer;
import dev.firn.id.servers.PostgresServer;
import org.bson.Document;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import reactor.core.publisher.Mono;

import static org.awaitility.Awaitility.await;

/** Points every context at one PostgreSQL and one MongoDB, which end with this JVM. */
final class Servers implements BeforeAllCallback {

	private static PostgresServer postgres;

	@Override
	public void beforeAll(ExtensionContext test) {
		if (postgres == null) {
			PostgresServer.assumeInstalled();
			MongoServer mongo = MongoServer.startOrSkip();
			try (MongoClient client = MongoClients.create(mongo.uri("admin"))) {
				run(client, MongoServer.initiate(List.of(mongo)));
				postgres = PostgresServer.start();
				await().atMost(Duration.ofMinutes(1))
					.until(() -> run(client, "{hello: 1}").getBoolean("isWritablePrimary"));
			}
			System.setProperty("spring.r2dbc.url",
					"r2dbc:postgresql://firn@127.0.0.1:" + postgres.port() + "/postgres");
			// Boot 4 renamed the property.
			for (String key : List.of("spring.data.mongodb.uri", "spring.mongodb.uri")) {
				System.setProperty(key, mongo.uri("parcels"));
			}
		}
	}

	private static Document run(MongoClient client, String command) {
		return Mono.from(client.getDatabase("admin").runCommand(Document.parse(command))).block();
	}

}
