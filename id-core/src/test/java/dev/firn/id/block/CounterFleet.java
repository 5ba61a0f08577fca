package dev.firn.id.block;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

import dev.firn.id.incident.Incident;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

/** Nodes that draw on one counter, and every number that they have given out. */
final class CounterFleet implements AutoCloseable {

	static final Duration HEARTBEAT = Duration.ofMillis(Heartbeat.INTERVAL);

	private final List<Node> nodes = new ArrayList<>();

	private final Set<Long> numbers = new HashSet<>();

	private final List<Long> duplicates = new ArrayList<>();

	Node start(BlockStore store, int size) {
		return start(store, new CounterSettings(size, 1), null);
	}

	Node start(BlockStore store, CounterSettings settings, Long leap) {
		Node node = new Node(store, settings, leap);
		this.nodes.add(node);
		return node;
	}

	List<Long> duplicates() {
		return List.copyOf(this.duplicates);
	}

	long highest() {
		return Collections.max(this.numbers);
	}

	/** Stops every node, as before a cold restore. */
	void stop() {
		close();
		this.nodes.clear();
	}

	List<Incident> incidents() {
		return this.nodes.stream().flatMap((node) -> node.incidents().stream()).toList();
	}

	/** Asserts that there were duplicates, and that one incident of the node has all. */
	void assertDuplicatesReportedBy(Node node) {
		assertThat(node.incidents()).singleElement().satisfies((incident) -> {
			assertThat(incident.kind()).isEqualTo(Incident.Kind.COUNTER_WENT_BACK);
			assertThat(incident.counter()).isEqualTo("orders");
			assertThat(this.duplicates).isNotEmpty()
				.allSatisfy((number) -> assertThat(number).isBetween(incident.fromId(), incident.toId()));
		});
	}

	/**
	 * Asserts that, a heartbeat from now, no number is repeated and no more is reported.
	 */
	void assertMended() {
		this.nodes.forEach(Node::heartbeat);
		List<Long> repeated = duplicates();
		List<Incident> reported = incidents();
		this.nodes.forEach((node) -> node.take(25).heartbeat());
		assertThat(this.duplicates).isEqualTo(repeated);
		assertThat(incidents()).isEqualTo(reported);
	}

	@Override
	public void close() {
		this.nodes.forEach((node) -> node.counters.close());
	}

	final class Node {

		final SteppedHost host = new SteppedHost();

		final BlockCounters counters;

		private final List<Incident> found = new CopyOnWriteArrayList<>();

		private long last;

		private Node(BlockStore store, CounterSettings settings, Long leap) {
			this.counters = new BlockCounters(store, (name) -> settings, Duration.ofMinutes(1), leap, this.host);
			this.counters.incidents().subscribe(this.found::add);
		}

		long next() {
			long number = this.counters.next("orders");
			assertThat(number).as("a node's own numbers rise").isGreaterThan(this.last);
			this.last = number;
			if (!CounterFleet.this.numbers.add(number)) {
				CounterFleet.this.duplicates.add(number);
			}
			return number;
		}

		/** Takes numbers, and lets the fetch of the spare block finish. */
		Node take(int count) {
			for (int i = 0; i < count; i++) {
				next();
				this.host.settle();
			}
			return this;
		}

		Node heartbeat() {
			this.host.advance(HEARTBEAT);
			this.host.settle();
			return this;
		}

		/** Returns those that this node found itself. */
		List<Incident> incidents() {
			long count = Stream.of(Incident.Kind.values()).mapToLong(this.counters.incidents()::count).sum();
			await().pollInSameThread().pollInterval(Duration.ofMillis(1)).until(() -> this.found.size() == count);
			return List.copyOf(this.found);
		}

	}

}
