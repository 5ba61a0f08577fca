package dev.firn.id.ledger;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

import dev.firn.id.GeneratorBuilder;
import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

/**
 * What every ledger promises. Extend it in a test of your own, which inherits these. Each
 * test works in a namespace of its own, so all can share one store.
 */
public abstract class LedgerContract {

	private static final Instant EPOCH = Instant.parse("2025-01-01T00:00:00Z");

	protected final Namespace namespace = new Namespace("Test." + UUID.randomUUID());

	protected final Namespace neighbour = new Namespace(this.namespace + "2");

	/** Returns a ledger on the store under test, as another node would see it. */
	protected abstract Ledger ledger();

	/** Runs a statement or command as an operator would, with the store's own tools. */
	protected abstract void runAsOperator(String statement) throws Exception;

	/** Whether the store has a clock apart from this process's. */
	protected abstract boolean hasClock();

	protected static NodeRecord record(int number, long version) {
		return new NodeRecord(number, version, 5_000, "orders-1/42", null, 4_000, false);
	}

	protected final GeneratorBuilder generator() {
		return SnowflakeGenerator.builder().ledger(ledger()).namespace(this.namespace.name());
	}

	@Test
	void anUnusedNamespaceIsEmpty() {
		assertThat(ledger().records(this.namespace)).isEmpty();
		assertThat(ledger().record(this.namespace, 0)).isEmpty();
		assertThat(ledger().layout(this.namespace)).isEmpty();
	}

	@Test
	void everyFieldComesBackAsWritten() {
		List<NodeRecord> records = List.of(record(1, 1), record(10, -1),
				new NodeRecord(0, Long.MIN_VALUE, NodeRecord.UNLIMITED, "h".repeat(100), "z".repeat(64), 0, true),
				new NodeRecord(Integer.MAX_VALUE, Long.MAX_VALUE, -1, "", "eu-west-1a", Long.MAX_VALUE, false),
				new NodeRecord(2, 2, 2, " a'b\"c\\d;--%20+ version=1 \t\né雪❄️😀 ", "zone=é 1", -2, false));
		for (NodeRecord record : records) {
			assertThat(ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record)).isTrue();
			assertThat(ledger().record(this.namespace, record.number())).contains(record);
		}
		assertThat(ledger().records(this.namespace)).containsExactlyInAnyOrderElementsOf(records);
	}

	@Test
	void aWriteNeedsExactlyTheStoredVersion() {
		Ledger ledger = ledger();
		// A double cannot tell this version from its neighbours.
		long version = Long.MAX_VALUE - 1;
		assertThat(ledger.compareAndSet(this.namespace, version, record(7, 1))).isFalse();
		assertThat(ledger.records(this.namespace)).isEmpty();
		assertThat(ledger.compareAndSet(this.namespace, NodeRecord.ABSENT, record(7, version))).isTrue();
		for (long wrong : new long[] { NodeRecord.ABSENT, version - 1, version + 1, version / 10, -version }) {
			assertThat(ledger.compareAndSet(this.namespace, wrong, record(7, 2))).isFalse();
		}
		assertThat(ledger.records(this.namespace)).containsExactly(record(7, version));
		NodeRecord next = new NodeRecord(7, -3, 1, "orders-2/43", "b", 2, true);
		assertThat(ledger.compareAndSet(this.namespace, version, next)).isTrue();
		assertThat(ledger.compareAndSet(this.namespace, version, record(7, 4))).isFalse();
		assertThat(ledger.records(this.namespace)).containsExactly(next);
	}

	@Test
	void ofWritersThatRaceExactlyOneWins() throws Exception {
		assertOneWriterWinsEachRace(ledger());
	}

	protected final void assertOneWriterWinsEachRace(Ledger ledger) throws Exception {
		long expected = NodeRecord.ABSENT;
		for (int round = 1; round <= 5; round++) {
			long from = expected;
			long base = round * 100L;
			List<Boolean> won = atOnce(8, (i) -> ledger.compareAndSet(this.namespace, from, record(7, base + i)));
			assertThat(won).containsOnlyOnce(true);
			expected = base + won.indexOf(true);
			assertThat(ledger.records(this.namespace)).containsExactly(record(7, expected));
		}
	}

	@Test
	void writersOfDifferentNumbersAllWin() throws Exception {
		assertThat(atOnce(8, (i) -> ledger().compareAndSet(this.namespace, NodeRecord.ABSENT, record(i, 1))))
			.containsOnly(true);
		assertThat(atOnce(8, (i) -> ledger().compareAndSet(this.namespace, 1, record(i, 2)))).containsOnly(true);
		assertThat(ledger().records(this.namespace)).hasSize(8).allMatch((record) -> record.version() == 2);
	}

	@Test
	void ofLayoutsThatRaceOneIsRecordedForAll() throws Exception {
		List<String> answers = atOnce(8,
				(i) -> ledger().recordLayout(this.namespace, i + " '\\%~".repeat(19) + "1234"));
		assertThat(answers).containsOnly(ledger().layout(this.namespace).orElseThrow());
		assertThat(answers.get(0)).hasSize(100);
		assertThat(ledger().records(this.namespace)).isEmpty();
	}

	@Test
	void namespacesAreApart() {
		Namespace longest = new Namespace((this.namespace + "_".repeat(64)).substring(0, 64));
		for (Namespace each : List.of(this.namespace, longest)) {
			assertThat(ledger().recordLayout(each, "layout of " + each)).isEqualTo("layout of " + each);
			assertThat(ledger().compareAndSet(each, NodeRecord.ABSENT, record(7, 1))).isTrue();
		}
		assertThat(ledger().compareAndSet(longest, 1, record(7, 2))).isTrue();
		assertThat(ledger().records(this.namespace)).containsExactly(record(7, 1));
		// Whether a file's name has a case is up to the file system.
		if (!ledger().isLocal()) {
			assertThat(ledger().records(new Namespace(this.namespace.name().toLowerCase(Locale.ROOT)))).isEmpty();
		}
	}

	@Test
	void timeIsInUnixMilliseconds() {
		assertTimeIsInUnixMilliseconds();
	}

	protected final void assertTimeIsInUnixMilliseconds() {
		long before = System.currentTimeMillis();
		OptionalLong time = ledger().time(this.namespace);
		assertThat(ledger().time().isPresent()).isEqualTo(hasClock());
		assertThat(time.isPresent()).isEqualTo(hasClock());
		time.ifPresent((millis) -> assertThat(millis).isBetween(before - 50, System.currentTimeMillis() + 50));
	}

	@Test
	void anotherLayoutIsRefusedUntilThePrintedResetIsRun() throws Exception {
		ledger().recordLayout(this.neighbour, "kept");
		ledger().compareAndSet(this.neighbour, NodeRecord.ABSENT, record(7, 1));
		generator().start().close();
		IdLayout other = IdLayout.of(EPOCH, 41, 8, 14);
		StartRefusedException refusal = catchThrowableOfType(StartRefusedException.class,
				() -> generator().layout(other).start());
		assertThat(refusal.problem()).contains("41/10/12", "41/8/14");
		String reset = ledger().resetStatement(this.namespace);
		assertThat(refusal.remedy()).contains(reset);

		runAsOperator(reset);

		assertThat(ledger().records(this.namespace)).isEmpty();
		try (SnowflakeGenerator ids = generator().layout(other).start()) {
			assertThat(ids.nextId()).isPositive();
		}
		assertThat(ledger().layout(this.neighbour)).contains("kept");
		assertThat(ledger().records(this.neighbour)).hasSize(1);
	}

	/** A fleet of 64, or of the default layout's 1,024 with {@code -Dfleet.bits=10}. */
	@Test
	void aWholeFleetClaimsAtOnceAndTheNextNodeIsRefused() throws Exception {
		int bits = Integer.getInteger("fleet.bits", 6);
		IdLayout layout = IdLayout.of(EPOCH, 41, bits, 12);
		Queue<SnowflakeGenerator> fleet = new ConcurrentLinkedQueue<>();
		try {
			List<Integer> numbers = atOnce(layout.nodes(), (i) -> {
				SnowflakeGenerator ids = generator().ledger(counted(ledger())).layout(layout).start();
				fleet.add(ids);
				return layout.decode(ids.nextId()).node();
			});
			whileRunning(fleet);
			assertThat(numbers.stream().sorted()).isEqualTo(IntStream.range(0, layout.nodes()).boxed().toList());
			long soonest = soonestCeiling();
			StartRefusedException refusal = catchThrowableOfType(StartRefusedException.class,
					() -> generator().layout(layout).start());
			assertThat(refusal.problem()).startsWith("All " + layout.nodes() + " node numbers");
			assertThat(Instant.parse(refusal.problem().replaceAll(".*, at (\\S+Z).*", "$1")).toEpochMilli())
				.isBetween(soonest + 1, soonestCeiling() + 1);
		}
		finally {
			fleet.forEach(SnowflakeGenerator::close);
		}
	}

	/** With {@link #whileRunning}, lets Firn's own tests measure the fleet. */
	Ledger counted(Ledger ledger) {
		return ledger;
	}

	void whileRunning(Queue<SnowflakeGenerator> fleet) throws InterruptedException {
	}

	private long soonestCeiling() {
		return ledger().records(this.namespace).stream().mapToLong(NodeRecord::ceiling).min().orElseThrow();
	}

	/** Runs the task on that many threads, which set off together. */
	protected static <T> List<T> atOnce(int threads, IntFunction<T> task) throws Exception {
		ExecutorService executor = Executors.newFixedThreadPool(threads);
		try {
			CyclicBarrier start = new CyclicBarrier(threads);
			List<Callable<T>> calls = IntStream.range(0, threads).<Callable<T>>mapToObj((i) -> () -> {
				start.await();
				return task.apply(i);
			}).toList();
			List<T> results = new ArrayList<>();
			for (Future<T> result : executor.invokeAll(calls)) {
				results.add(result.get());
			}
			return results;
		}
		finally {
			executor.shutdown();
		}
	}

}
