package dev.firn.id.autoconfigure.ledger.mongodb;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

import com.mongodb.WriteConcern;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import dev.firn.id.servers.MongoServer;
import org.bson.Document;

/** Real servers on loopback, and an operator's client. */
final class ReplicaSet implements AutoCloseable {

	private final List<MongoServer> members;

	private final MongoClient client;

	ReplicaSet(int size) {
		this(size, UnaryOperator.identity());
	}

	private ReplicaSet(int size, UnaryOperator<String> configuration) {
		this.members = Stream.generate(MongoServer::startOrSkip).limit(size).toList();
		command(this.members.get(0), configuration.apply(MongoServer.initiate(this.members)));
		this.client = MongoClients.create(uri());
		this.client.getDatabase("orders").withWriteConcern(WriteConcern.MAJORITY).createCollection("ready");
	}

	/** Returns a primary, a secondary and an arbiter, in that order. */
	static ReplicaSet withArbiter() {
		return new ReplicaSet(3, (members) -> members.replace("_id: 1,", "_id: 1, priority: 0,")
			.replace("_id: 2,", "_id: 2, arbiterOnly: true,"));
	}

	static Document command(MongoServer member, String command) {
		try (MongoClient direct = MongoClients.create(member.uri("admin"))) {
			return direct.getDatabase("admin").runCommand(Document.parse(command));
		}
	}

	String uri() {
		return this.members.stream()
			.map(MongoServer::address)
			.collect(Collectors.joining(",", "mongodb://", "/orders?replicaSet=firn&heartbeatFrequencyMS=500"));
	}

	MongoClient client() {
		return this.client;
	}

	List<MongoServer> members() {
		return this.members;
	}

	MongoServer primary() {
		String address = this.client.getDatabase("admin").runCommand(new Document("hello", 1)).getString("me");
		return this.members.stream().filter((member) -> member.address().equals(address)).findAny().orElseThrow();
	}

	@Override
	public void close() {
		this.client.close();
		this.members.forEach(MongoServer::close);
	}

}
