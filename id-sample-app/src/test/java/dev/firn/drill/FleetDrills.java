package dev.firn.drill;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

import dev.firn.drill.Address.Reply;
import dev.firn.id.IdLayout;
import dev.firn.id.servers.Child;
import dev.firn.id.servers.Programs;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestMethodOrder;

import static org.assertj.core.api.Assertions.assertThat;

/** Faults in a fleet of three zones. One fleet serves all, so the worst comes last. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FleetDrills {

	/** Shorter than any time-out on the way to the database. */
	static final Duration PROMPT = Duration.ofSeconds(2);

	private ThreeZones zones;

	private Collection<Node> nodes;

	/** A fourth node, whose runway every outage outlasts. nginx does not know it. */
	private Node brief;

	@BeforeAll
	void start() throws Exception {
		this.zones = new ThreeZones(Stream.generate(Programs::freePort).limit(4).toList());
		this.zones.nodes().get("central").withMovableClock();
		this.brief = this.zones.join(new Node("brief"), "west").with("firn.node.runway=6s").launch();
		this.zones.start();
		this.brief.ready();
		this.nodes = this.zones.nodes().values();
	}

	@AfterAll
	void stop() {
		this.brief.close();
		this.zones.close();
	}

	@Test
	@Order(1)
	void nodesOutliveAStoppedDatabaseForAsLongAsTheirRunway() {
		outage("stopped", this.zones.database()::stop, this.zones.database()::startAgain);
	}

	@Test
	@Order(2)
	void nodesOutliveAFrozenDatabaseForAsLongAsTheirRunway() {
		outage("frozen", this.zones.database()::freeze, this.zones.database()::thaw);
	}

	private void outage(String kind, Runnable begin, Runnable end) {
		medianIdTime();
		Duration before = medianIdTime();
		begin.run();
		Map<Node, Instant> ceilings = new HashMap<>();
		try {
			for (Node node : this.nodes) {
				ceilings.put(node, ceiling(node.awaitHealth("a warning", (health) -> {
					assertThat(prompt(health, 200).text("status")).isEqualTo("UP");
					prompt(node.address().post("/v1/ids"), 201);
					return health.text("details.warnings").contains("cannot be renewed");
				})));
				prompt(node.readiness(), 200);
			}
			Duration during = medianIdTime();
			System.out.printf("Database %s: an id took %.2f ms before and %.2f ms meanwhile (medians)%n", kind,
					before.toNanos() / 1e6, during.toNanos() / 1e6);
			assertThat(during).isLessThan(before.multipliedBy(3).plusMillis(10));
			assertThatTheBriefRunwayEnds();
			assertThat(this.brief.address().get("/actuator/firn").status()).as("the console's source").isEqualTo(200);
		}
		finally {
			end.run();
		}
		ceilings.forEach((node, old) -> node.awaitHealth("a renewal",
				(health) -> ceiling(health).isAfter(old) && health.text("details.warnings").equals("[]")));
		this.brief.awaitHealth("recovery", (health) -> health.status() == 200);
		prompt(this.brief.address().post("/v1/ids"), 201);
	}

	private void assertThatTheBriefRunwayEnds() {
		Reply health = this.brief.awaitHealth("the end of the runway",
				(it) -> it.status() == 503 && it.text("details.warnings").contains("cannot be renewed"));
		assertThat(health.text("details.node.state")).isEqualTo("EXPIRED");
		assertThat(ceiling(health)).isBefore(Instant.now());
		prompt(this.brief.readiness(), 503);
		Reply refusal = prompt(this.brief.address().post("/v1/ids"), 503);
		assertThat(refusal.text("reason")).isEqualTo("GRANT_EXPIRED");
		assertThat(refusal.text("detail")).doesNotContain("127.0.0.1", "ledger");
	}

	private Duration medianIdTime() {
		List<Duration> times = new ArrayList<>();
		for (int i = 0; i < 50; i++) {
			this.nodes.forEach((node) -> times.add(prompt(node.address().post("/v1/ids"), 201).took()));
		}
		times.sort(null);
		return times.get(times.size() / 2);
	}

	@Test
	@Order(3)
	void callersSeeNoFailureAndNoDuplicateWhileANodeAClockAndTheDatabaseFail() throws Exception {
		this.brief.close();
		this.nodes.forEach((node) -> node.address().post("/v1/ids"));
		Path answers = Child.directory("wrk").resolve("answers.tsv");
		Wrk load;
		try (Child wrk = new Child(Wrk.command(this.zones.front().url("/v1/ids"), 600, answers.toString()), Map.of(),
				answers.resolveSibling("wrk.log"))) {
			awaitMore(wrk, answers);
			this.zones.nodes().get("east").kill();
			awaitMore(wrk, answers);
			Node central = this.zones.nodes().get("central");
			central.setClockBack(Duration.ofMinutes(1));
			central.awaitHealth("the step back", (health) -> health.text("details.clock.state").equals("BEHIND"));
			awaitMore(wrk, answers);
			this.zones.database().stop();
			this.zones.nodes()
				.get("west")
				.awaitHealth("a warning", (health) -> health.text("details.warnings").contains("cannot be renewed"));
			awaitMore(wrk, answers);
			wrk.signal("INT");
			load = Wrk.parse(wrk.log());
		}
		List<Answer> all = Files.readAllLines(answers).stream().map(Answer::parse).toList();
		assertThat(all.stream().filter((answer) -> answer.status() != 201).limit(3)).as("failed requests").isEmpty();
		assertThat(load.failures()).as("failures that wrk counted").isZero();
		assertThat((long) all.size()).as("answers").isEqualTo(load.requests());
		assertThat(all.stream().mapToLong(Answer::id).distinct().count()).as("different ids").isEqualTo(all.size());
		this.zones.nodes().forEach((zone, node) -> assertThatItsIdsDecodeTo(zone, node, all));
		assertThat(all.stream().flatMap((answer) -> answer.refusedBy().stream()).distinct()).as("nodes passed over")
			.contains(this.zones.nodes().get("east").address().toString(),
					this.zones.nodes().get("central").address().toString());
		System.out.printf("%,d requests in %d s, %d of them retried by nginx: none failed, no id repeated%n",
				all.size(), load.micros() / 1_000_000,
				all.stream().filter((answer) -> !answer.refusedBy().isEmpty()).count());
	}

	/** Lets some thousand further requests through. */
	private static void awaitMore(Child wrk, Path answers) {
		long enough = answers.toFile().length() + 250_000;
		wrk.await("more answers", () -> answers.toFile().length() > enough);
	}

	/** The zone follows from the node number, so the API is asked once for each. */
	private void assertThatItsIdsDecodeTo(String zone, Node node, List<Answer> all) {
		Set<Integer> numbers = new HashSet<>();
		Address front = this.zones.front();
		for (Answer answer : all) {
			if (answer.servedBy().equals(node.address().toString())
					&& numbers.add(IdLayout.DEFAULT.decode(answer.id()).node())) {
				assertThat(front.get("/v1/ids/" + answer.id()).text("zone")).isEqualTo(zone);
			}
		}
		assertThat(numbers).as("node numbers in ids from " + zone).hasSize(1);
	}

	private static Instant ceiling(Reply health) {
		return Instant.parse(health.text("details.node.grantedUntil"));
	}

	static Reply prompt(Reply reply, int status) {
		assertThat(reply.status()).as(reply.body()).isEqualTo(status);
		assertThat(reply.took()).as(reply.body()).isLessThan(PROMPT);
		return reply;
	}

	/** A line that post.lua wrote. */
	private record Answer(int status, List<String> refusedBy, String servedBy, String body) {

		static Answer parse(String line) {
			String[] fields = line.split("\t", 3);
			List<String> tried = List.of(fields[1].split(", "));
			return new Answer(Integer.parseInt(fields[0]), tried.subList(0, tried.size() - 1),
					tried.get(tried.size() - 1), fields[2]);
		}

		long id() {
			return Long.parseLong(this.body.substring("{\"id\":\"".length(), this.body.length() - "\"}".length()));
		}

	}

}
