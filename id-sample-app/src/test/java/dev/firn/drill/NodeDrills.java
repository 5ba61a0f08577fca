package dev.firn.drill;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

import com.jayway.jsonpath.JsonPath;
import dev.firn.drill.Address.Reply;
import dev.firn.id.DecodedId;
import dev.firn.id.IdLayout;
import dev.firn.id.servers.MariaDbServer;
import dev.firn.id.servers.PostgresServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

import static org.assertj.core.api.Assertions.assertThat;

/** Faults in a single node. Each drill mostly waits, so they run side by side. */
class NodeDrills {

	@Test
	@Execution(ExecutionMode.CONCURRENT)
	void onPostgresARestartAfterKillWithTheClockSetBackTakesAnotherNumber() {
		try (PostgresServer database = PostgresServer.start(); Node node = new Node("postgres")) {
			node.on(database.url(), database.user(), database.password()).withMovableClock().launch().ready();
			String order = placeOrder(node);
			assertThat(database.psql("postgres", "SELECT id FROM orders")).isEqualTo(order);
			DecodedId last = IdLayout.DEFAULT.decode(issue(node).get(9_999));
			node.kill();
			node.setClockBack(Duration.ofMinutes(4));
			DecodedId first = IdLayout.DEFAULT.decode(issue(node.launch().ready()).get(0));
			assertThat(first.time()).as("the restarted clock, with used milliseconds ahead of it")
				.isBefore(last.time());
			assertThat(first.node()).isNotEqualTo(last.node());
			assertThat(node.address().get("/orders/" + order).text("item")).isEqualTo("kettle");
		}
	}

	@Test
	@Execution(ExecutionMode.CONCURRENT)
	void aStaticNumberRestartedAfterKillWithTheClockSetBackWaitsOutItsGrant() {
		try (Node node = new Node("static")) {
			node.with("firn.node.source=static", "firn.node.number=7", "firn.node.directory=ledger");
			List<Long> before = issue(node.withMovableClock().launch().ready());
			node.kill();
			node.launchWithClockHeldAt(IdLayout.DEFAULT.decode(before.get(0)).time().minusSeconds(10));
			List<Long> after = issue(node.ready());
			assertThat(node.log()).containsPattern("Waiting .* for the last grant of node number 7");
			assertThat(IdLayout.DEFAULT.decode(after.get(0)).node()).isEqualTo(7);
			assertThat(after.get(0)).isGreaterThan(before.get(9_999));
		}
	}

	@Test
	@Execution(ExecutionMode.CONCURRENT)
	void onMariaDbAClockThirtySecondsBackIsRefusedAtOnceUntilItHasCaughtUp() {
		try (MariaDbServer database = MariaDbServer.start(); Node node = new Node("mariadb")) {
			node.on(database.url(), database.user(), database.password()).withMovableClock().launch().ready();
			String order = placeOrder(node);
			assertThat(database.sql("firn", "SELECT id FROM orders")).isEqualTo(order);
			long last = issue(node).get(9_999);
			node.setClockBack(Duration.ofSeconds(30));
			Reply health = node.awaitHealth("the step back", (it) -> it.status() == 503);
			assertThat(health.text("status")).isEqualTo("DOWN");
			assertThat(Long.valueOf(health.text("details.clock.behindMillis"))).isBetween(25_000L, 30_000L);
			Reply refusal = FleetDrills.prompt(node.address().post("/v1/ids"), 503);
			assertThat(refusal.headers().firstValueAsLong("Retry-After").orElse(0)).isBetween(20L, 30L);
			assertThat(node.address().post("/orders", "{\"item\":\"cup\"}").text("detail")).contains("CLOCK_BEHIND");
			assertThat(node.readiness().status()).isEqualTo(503);
			assertThat(node.address().get("/actuator/health/liveness").status()).isEqualTo(200);
			node.awaitHealth("recovery", (it) -> it.status() == 200);
			assertThat(issue(node).get(0)).isGreaterThan(last);
			assertThat(node.readiness().status()).isEqualTo(200);
		}
	}

	@Test
	@Execution(ExecutionMode.CONCURRENT)
	void afterAStopARestoreAndAStartNoOrderNumberComesAgain(@TempDir Path files) {
		String dump = "--file=" + files.resolve("dump.sql");
		try (PostgresServer database = PostgresServer.start(); Node node = new Node("restored")) {
			node.on(database.url(), database.user(), database.password()).with("firn.block.size=10").launch().ready();
			List<Long> numbers = new ArrayList<>(orderNumbers(node, 5));
			database.client("pg_dump", "postgres", "--clean", "--if-exists", dump);
			numbers.addAll(orderNumbers(node, 60));
			long forgotten = numbers.get(numbers.size() - 1);
			node.close();
			database.client("psql", "postgres", "-Xq", "--single-transaction", "--set=ON_ERROR_STOP=1", dump);
			numbers.addAll(orderNumbers(node.launch().ready(), 60));
			assertThat(numbers).doesNotHaveDuplicates();
			List<Map<String, String>> incidents = JsonPath.read(node.address().get("/actuator/health").body(),
					"components.firn.details.incidents[?(@.kind == 'STORE_COPIED' && @.counter == 'orders')]");
			assertThat(incidents).singleElement()
				.satisfies((incident) -> assertThat(forgotten).isBetween(Long.valueOf(incident.get("fromId")),
						Long.valueOf(incident.get("toId"))));
		}
	}

	private static List<Long> orderNumbers(Node node, int count) {
		return Stream.generate(() -> node.address().post("/orders", "{\"item\":\"kettle\"}").text("number"))
			.limit(count)
			.map(Long::valueOf)
			.toList();
	}

	private static String placeOrder(Node node) {
		Reply order = node.address().post("/orders", "{\"item\":\"kettle\"}");
		assertThat(order.status()).as(order.body()).isEqualTo(201);
		Reply health = node.address().get("/actuator/health");
		assertThat(health.text("components.firn.details.node.source")).isEqualTo("jdbc");
		assertThat(health.text("components.firn.details.node.number"))
			.isEqualTo(node.address().get("/v1/ids/" + order.text("id")).text("node"));
		return order.text("id");
	}

	private static List<Long> issue(Node node) {
		List<String> ids = JsonPath.read(node.address().post("/v1/ids?count=10000").body(), "ids");
		return ids.stream().map(Long::valueOf).toList();
	}

}
