package dev.firn.id.autoconfigure;

import java.time.Duration;
import java.util.List;

import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoDatabase;
import dev.firn.id.servers.MongoServer;
import org.bson.Document;

import static org.awaitility.Awaitility.await;

/** A MongoDB server that takes writes. */
final class Mongos {

	private Mongos() {
	}

	static MongoServer startPrimary() {
		MongoServer server = MongoServer.startOrSkip();
		try (MongoClient client = MongoClients.create(server.uri("admin"))) {
			MongoDatabase admin = client.getDatabase("admin");
			admin.runCommand(Document.parse(MongoServer.initiate(List.of(server))));
			await().atMost(Duration.ofMinutes(1))
				.until(() -> admin.runCommand(new Document("hello", 1)).getBoolean("isWritablePrimary"));
			return server;
		}
		catch (RuntimeException ex) {
			server.close();
			throw ex;
		}
	}

}
