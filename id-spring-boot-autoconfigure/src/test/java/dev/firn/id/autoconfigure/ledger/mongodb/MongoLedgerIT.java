package dev.firn.id.autoconfigure.ledger.mongodb;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

import com.mongodb.ConnectionString;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.model.Filters;
import com.mongodb.client.model.UpdateOptions;
import com.mongodb.client.model.Updates;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.LiveFleet;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.ledger.NodeRecordFormat;
import dev.firn.id.ledger.StoredLedgerContract;
import dev.firn.id.servers.Programs;
import org.bson.Document;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

import org.springframework.data.mongodb.MongoDatabaseFactory;
import org.springframework.data.mongodb.MongoTransactionManager;
import org.springframework.data.mongodb.core.MongoTemplate;
import org.springframework.data.mongodb.core.SimpleMongoClientDatabaseFactory;
import org.springframework.data.mongodb.core.SimpleReactiveMongoDatabaseFactory;
import org.springframework.transaction.support.TransactionTemplate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

/** The shared contracts through each driver, on a replica set of one. */
class MongoLedgerIT {

	/** What an application may ask for its own data, and the ledger must overrule. */
	static final String CARELESS = "&w=0&readPreference=secondary&readConcernLevel=local";

	private static ReplicaSet set;

	private static MongoCollection<Document> documents;

	private static SimpleMongoClientDatabaseFactory blocking;

	private static SimpleReactiveMongoDatabaseFactory reactive;

	@BeforeAll
	static void startServer() {
		set = new ReplicaSet(1);
		documents = set.client().getDatabase("orders").getCollection("firn_ledger");
		blocking = new SimpleMongoClientDatabaseFactory(set.uri() + CARELESS);
		reactive = new SimpleReactiveMongoDatabaseFactory(new ConnectionString(set.uri() + CARELESS));
	}

	@AfterAll
	static void stopServer() throws Exception {
		if (set != null) {
			blocking.destroy();
			reactive.destroy();
			set.close();
		}
	}

	@Test
	void nodesOnEitherDriverAndConfirmedWritesOutliveACrash() throws InterruptedException {
		Namespace namespace = new Namespace("crash");
		Ledger ledger = new MongoLedger(new BlockingCollection(blocking));
		try (LiveFleet one = new LiveFleet(ledger, namespace);
				LiveFleet other = new LiveFleet(new MongoLedger(new ReactiveCollection(reactive)), namespace)) {
			one.startNode();
			other.startNode();
			ledger.recordLayout(new Namespace("last"), "confirmed");
			set.members().get(0).stop();
			set.members().get(0).startAgain();
			one.assertRenewalsGoOn();
			other.assertRenewalsGoOn();
			assertThat(ledger.records(namespace)).hasSize(2);
			assertThat(ledger.layout(new Namespace("last"))).contains("confirmed");
		}
	}

	@Nested
	class Blocking extends Contract {

		@Override
		protected Ledger ledger() {
			return new MongoLedger(new BlockingCollection(blocking));
		}

		@Test
		void aWriteIsNoPartOfTheCallersTransaction() {
			MongoDatabaseFactory factory = new SimpleMongoClientDatabaseFactory(set.client(), "orders");
			MongoTemplate template = new MongoTemplate(factory);
			new TransactionTemplate(new MongoTransactionManager(factory)).executeWithoutResult((transaction) -> {
				template.insert(new Document(), "ready");
				new MongoLedger(new BlockingCollection(factory)).recordLayout(this.namespace, "kept");
				transaction.setRollbackOnly();
			});
			assertThat(template.getCollection("ready").countDocuments()).isZero();
			assertThat(ledger().layout(this.namespace)).contains("kept");
		}

	}

	@Nested
	class Reactive extends Contract {

		@Override
		protected Ledger ledger() {
			return new MongoLedger(new ReactiveCollection(reactive));
		}

	}

	abstract static class Contract extends StoredLedgerContract {

		private final String key = this.namespace + "/nodes/7";

		/** There is no mongosh here, so the driver sends the statement's filter. */
		@Override
		protected void runAsOperator(String statement) {
			String call = "db.getSiblingDB(\"orders\").firn_ledger.deleteMany(";
			assertThat(statement).startsWith(call).endsWith(")");
			documents.deleteMany(Document.parse(statement.substring(call.length(), statement.length() - 1)));
		}

		@Override
		protected boolean hasClock() {
			return true;
		}

		@Override
		protected void storeVersion1() {
			documents.insertMany(List.of(new Document("_id", this.namespace + "/layout").append("value", LAYOUT_V1),
					new Document("_id", this.key).append("value", RECORD_V1)));
		}

		@Override
		protected void relabelAsVersion2() {
			store(RECORD_V1.replace("v1", "v2"));
		}

		@Override
		protected void freeByHand() throws IOException {
			String line = Files.readString(Path.of("../docs/persistence.md")).split("```sh\n", -1)[1].split("```",
					-1)[0];
			String command = Programs.shell("mongosh() { echo \"$3\"; }\n" + recipe("A freed record")
					+ line.replace("default", this.namespace.name()));
			set.client()
				.getDatabase("orders")
				.runCommand(Document.parse(command.replaceFirst("(?s)^db\\.runCommand\\((.*)\\)$", "$1")));
		}

		@Override
		protected Dump dump() {
			List<Document> dumped = documents.find().into(new ArrayList<>());
			return () -> {
				documents.deleteMany(new Document());
				documents.insertMany(dumped);
			};
		}

		@Override
		protected void empty() {
			documents.drop();
		}

		private void store(Object value) {
			documents.updateOne(Filters.eq(this.key), Updates.set("value", value), new UpdateOptions().upsert(true));
		}

		@Test
		void aDamagedRecordIsNeitherSkippedNorOverwritten() {
			for (Object damage : List.of(7, "", RECORD_V1.replace("number=7", "number=8"))) {
				store(damage);
				assertThatExceptionOfType(LedgerException.class).isThrownBy(() -> ledger().records(this.namespace))
					.withMessageContaining("document " + this.key + " of firn_ledger");
				assertThat(ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, 1))).isFalse();
			}
		}

		@Test
		void recordsBeyondTheFirstBatchAreRead() {
			documents.insertMany(IntStream.range(0, 1024)
				.mapToObj((i) -> new Document("_id", this.namespace + "/nodes/" + i).append("value",
						NodeRecordFormat.format(record(i, 1))))
				.toList());
			assertThat(ledger().records(this.namespace)).hasSize(1024);
			runAsOperator(ledger().resetStatement(this.namespace));
		}

	}

}
