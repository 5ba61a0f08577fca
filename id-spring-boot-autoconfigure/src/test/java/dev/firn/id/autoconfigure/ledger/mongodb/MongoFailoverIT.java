package dev.firn.id.autoconfigure.ledger.mongodb;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;

import com.mongodb.ConnectionString;
import com.mongodb.client.model.Filters;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.LiveFleet;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.servers.MongoServer;
import org.junit.jupiter.api.Test;

import org.springframework.data.mongodb.core.SimpleMongoClientDatabaseFactory;
import org.springframework.data.mongodb.core.SimpleReactiveMongoDatabaseFactory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

/** A replica set of three, whose members stop copying and die. */
class MongoFailoverIT {

	private final Namespace namespace = new Namespace("fleet");

	@Test
	void onlyWhatAMajorityHasIsConfirmedOrReadAndItOutlivesThePrimary() throws Exception {
		try (ReplicaSet set = new ReplicaSet(3)) {
			var blocking = new SimpleMongoClientDatabaseFactory(set.uri() + MongoLedgerIT.CARELESS);
			var reactive = new SimpleReactiveMongoDatabaseFactory(
					new ConnectionString(set.uri() + MongoLedgerIT.CARELESS));
			List<Ledger> ledgers = List.of(new MongoLedger(new BlockingCollection(blocking)),
					new MongoLedger(new ReactiveCollection(reactive)));
			try (LiveFleet fleet = new LiveFleet(ledgers.get(1), this.namespace)) {
				fleet.startNode();
				assertWritesWaitForAMajority(set, ledgers);
				set.primary().stop();
				fleet.assertRenewalsGoOn();
				assertThat(ledgers.get(0).layout(new Namespace("held1"))).contains("late");
			}
			finally {
				blocking.destroy();
				reactive.destroy();
			}
		}
	}

	@Test
	void anArbiterDoesNotStandInForASecondaryAndTheMessageSaysSo() throws Exception {
		try (ReplicaSet set = ReplicaSet.withArbiter()) {
			Ledger ledger = new MongoLedger(
					new BlockingCollection(new SimpleMongoClientDatabaseFactory(set.client(), "orders")));
			set.members().get(1).stop();
			assertThatExceptionOfType(LedgerException.class)
				.isThrownBy(() -> ledger.recordLayout(this.namespace, "alone"))
				.withMessageContaining("An arbiter stores nothing")
				.withMessageNotContaining("this user");
			assertThat(set.primary()).isSameAs(set.members().get(0));
		}
	}

	private static void assertWritesWaitForAMajority(ReplicaSet set, List<Ledger> ledgers) throws Exception {
		MongoServer primary = set.primary();
		Consumer<String> stopCopying = (mode) -> set.members()
			.stream()
			.filter((member) -> !member.equals(primary))
			.forEach((member) -> ReplicaSet.command(member,
					"{configureFailPoint: 'stopReplProducer', mode: '" + mode + "'}"));
		stopCopying.accept("alwaysOn");
		List<Future<String>> writes = new ArrayList<>();
		for (int i = 0; i < ledgers.size(); i++) {
			Namespace held = new Namespace("held" + i);
			Ledger ledger = ledgers.get(i);
			writes.add(CompletableFuture.supplyAsync(() -> ledger.recordLayout(held, "late"),
					(write) -> new Thread(write).start()));
			await().atMost(Duration.ofMinutes(1))
				.until(() -> set.client()
					.getDatabase("orders")
					.getCollection("firn_ledger")
					.countDocuments(Filters.eq(held + "/layout")) == 1);
			assertThat(ledger.layout(held)).isEmpty();
		}
		assertThat(writes).noneMatch(Future::isDone);
		stopCopying.accept("off");
		for (Future<String> write : writes) {
			assertThat(write.get()).isEqualTo("late");
		}
	}

}
