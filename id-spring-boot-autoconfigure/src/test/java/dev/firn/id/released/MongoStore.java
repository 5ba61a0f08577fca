package dev.firn.id.released;

import java.util.List;
import java.util.function.Consumer;

import com.mongodb.WriteConcern;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.client.MongoCollection;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.servers.MongoServer;
import org.bson.Document;

import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.data.mongodb.MongoDatabaseFactory;
import org.springframework.data.mongodb.core.SimpleMongoClientDatabaseFactory;

/** A MongoDB, whose dump has a line of JSON for each document. */
final class MongoStore implements Store {

	private final MongoServer server = MongoServer.startOrSkip();

	private final MongoClient client;

	MongoStore() {
		try (MongoClient direct = MongoClients.create(this.server.uri("admin"))) {
			direct.getDatabase("admin").runCommand(Document.parse(MongoServer.initiate(List.of(this.server))));
		}
		this.client = MongoClients
			.create("mongodb://" + this.server.address() + "/?replicaSet=firn&heartbeatFrequencyMS=500");
	}

	@Override
	public String fixture() {
		return "mongodb.jsonl";
	}

	@Override
	public void load(String dump) {
		documents().insertMany(dump.lines().map(Document::parse).toList());
	}

	private MongoCollection<Document> documents() {
		return this.client.getDatabase("shop").getCollection("firn_ledger").withWriteConcern(WriteConcern.MAJORITY);
	}

	@Override
	public void withLedger(Consumer<Ledger> use) {
		Starter.withLedger(new ApplicationContextRunner().withBean(MongoDatabaseFactory.class,
				() -> new SimpleMongoClientDatabaseFactory(this.client, "shop")), "mongodb", use);
	}

	@Override
	public void close() {
		this.client.close();
		this.server.close();
	}

}
