package com.example.notes;

import java.time.Duration;
import java.util.List;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.firn.id.servers.MongoServer;
import org.bson.Document;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

import static org.awaitility.Awaitility.await;

/** Points every context at one replica set, which ends with this JVM. */
final class Mongo implements BeforeAllCallback {

	private static MongoServer server;

	@Override
	public void beforeAll(ExtensionContext test) {
		if (server == null) {
			server = MongoServer.startOrSkip();
			try (MongoClient client = MongoClients.create(server.uri("admin"))) {
				client.getDatabase("admin").runCommand(Document.parse(MongoServer.initiate(List.of(server))));
				await().atMost(Duration.ofMinutes(1))
					.until(() -> client.getDatabase("admin")
						.runCommand(new Document("hello", 1))
						.getBoolean("isWritablePrimary"));
			}
			// Boot 4 renamed the property.
			System.setProperty("spring.data.mongodb.uri", server.uri("notes"));
			System.setProperty("spring.mongodb.uri", server.uri("notes"));
		}
	}

}
