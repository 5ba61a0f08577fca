package dev.firn.id.block;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

import dev.firn.id.IdUnavailableException;
import dev.firn.id.IdUnavailableException.Reason;
import dev.firn.id.StartRefusedException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.awaitility.Awaitility.await;

class BlockCountersTests {

	private static final Duration PATIENT = Duration.ofSeconds(60);

	private final Store store = new Store();

	private final List<BlockCounters> nodes = new CopyOnWriteArrayList<>();

	@AfterEach
	void close() {
		this.store.gate.complete(null);
		this.nodes.forEach(BlockCounters::close);
	}

	@Test
	void storeIsLeftAloneUntilANumberIsNeeded() {
		BlockCounters node = node(10, 1, PATIENT);
		node.counter("orders");
		assertThat(node.status()).containsExactly(new CounterStatus("orders", 0, null));
		assertThat(this.store.threads).isEmpty();
	}

	@Test
	void countsFromItsStartAndNeverCallsTheStoreOnTheCallersThread() {
		assertThat(take(node(10, 500, PATIENT), 100)).isEqualTo(LongStream.range(500, 600).boxed().toList());
		assertThat(take(node(1, 1, PATIENT), 1).get(0)).isGreaterThanOrEqualTo(600);
		assertThat(this.store.threads).isNotEmpty().doesNotContain(Thread.currentThread());
	}

	@Test
	void outageIsServedFromMemoryThenRefusedAndRecoversWithNoCaller() {
		BlockCounters node = prepared(10, PATIENT);
		this.store.failure = new IllegalStateException("No route.");
		assertThat(take(node, 11)).endsWith(11L);
		eventually().until(() -> status(node).trouble() != null);
		assertThat(status(node).isExhausted()).isFalse();
		assertThat(take(node, 9)).endsWith(20L);
		assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(() -> node.next("orders"))
			.withMessage("Counter orders cannot fetch numbers. No route.")
			.satisfies((ex) -> assertThat(ex.reason()).isEqualTo(Reason.GRANT_EXPIRED));
		assertThat(status(node).isExhausted()).isTrue();
		this.store.failure = null;
		eventually().until(() -> status(node).equals(new CounterStatus("orders", 10, null)));
		assertThat(node.next("orders")).isEqualTo(21);
	}

	@Test
	void storeThatHangsCostsABoundedWaitAndOneCall() {
		this.store.gate = new CompletableFuture<>();
		BlockCounters node = node(10, 1, Duration.ofMillis(50));
		Thread.currentThread().interrupt();
		for (int i = 0; i < 3; i++) {
			assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(() -> node.next("orders"))
				.withMessageContainingAll("within 50 ms", "the size of counter orders");
		}
		assertThat(Thread.interrupted()).isTrue();
		assertThat(status(node).isExhausted()).isTrue();
		this.store.gate.complete(null);
		eventually().until(() -> status(node).remaining() == 10);
		assertThat(this.store.threads).hasSize(1);
	}

	@Test
	void callersThatOutrunTheStoreGetALargerBlock() {
		BlockCounters node = prepared(10, Duration.ofMillis(50));
		this.store.gate = new CompletableFuture<>();
		take(node, 20);
		assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(() -> node.next("orders"));
		this.store.gate.complete(null);
		eventually().until(() -> status(node).remaining() == 10);
		node.next("orders");
		eventually().until(() -> status(node).remaining() == 9 + 20);
	}

	@Test
	void threadsOnNodesWithTinyBlocksShareNoNumber() {
		List<BlockCounters> fleet = List.of(node(2, 1, PATIENT), node(3, 1, PATIENT));
		Executor threads = (work) -> new Thread(work).start();
		List<CompletableFuture<List<Long>>> runs = Stream.of(0, 0, 0, 0, 1, 1, 1, 1)
			.map((i) -> CompletableFuture.supplyAsync(() -> take(fleet.get(i), 25_000), threads))
			.toList();
		runs.forEach((run) -> assertThat(run.join()).isSorted());
		assertThat(runs.stream().flatMap((run) -> run.join().stream()).distinct().count()).isEqualTo(200_000);
	}

	@Test
	void plainCounterRisesAcrossNodesAndFetchesNothingAhead() {
		BlockCounters a = node(1, 1, PATIENT);
		BlockCounters b = node(1, 1, PATIENT);
		assertThat(Stream.of(a, b, b, a, b).map((node) -> node.next("orders"))).containsExactly(1L, 2L, 3L, 4L, 5L);
		assertThat(this.store.threads).hasSize(5);
	}

	@Test
	void plainCounterReportsEachOutageAndItsEndAndLosesNoNumberToThat() {
		BlockCounters node = node(1, 1, PATIENT);
		node.counter("orders").prepare();
		for (int outage = 0; outage < 2; outage++) {
			this.store.failure = new IllegalStateException("No route.");
			assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(() -> node.next("orders"));
			eventually().until(() -> status(node).isExhausted());
			this.store.failure = null;
			eventually().until(() -> !status(node).isExhausted());
			long other = node(1, 1, PATIENT).next("orders");
			assertThat(List.of(other, node.next("orders"))).containsExactly(2L * outage + 1, 2L * outage + 2);
		}
	}

	@Test
	void plainCounterOnAUsersStoreOutlivesACallThatHangs() {
		CompletableFuture<Void> hung = new CompletableFuture<>();
		AtomicLong calls = new AtomicLong();
		BlockStore once = (name, count, start) -> {
			long call = calls.incrementAndGet();
			return new Block((call == 1 && hung.join() == null) ? 1 : call, 1, count);
		};
		try (BlockCounters node = new BlockCounters(once, (name) -> new CounterSettings(1, 1), Duration.ofSeconds(5))) {
			CompletableFuture<Long> first = CompletableFuture.supplyAsync(() -> node.next("orders"));
			eventually().until(() -> calls.get() == 1);
			assertThat(node.next("orders")).isEqualTo(2);
			assertThat(first).isNotDone();
			hung.complete(null);
		}
	}

	@Test
	void storeThatForgetsDoesNotMakeANodeRepeatItself() {
		BlockCounters node = prepared(10, PATIENT);
		this.store.next.set(1);
		assertThat(take(node, 100)).isSorted().doesNotHaveDuplicates();
	}

	@Test
	void preparingAgainstABrokenStoreRefusesTheStart() {
		this.store.failure = new IllegalStateException("No route.");
		assertThatExceptionOfType(StartRefusedException.class)
			.isThrownBy(node(10, 1, PATIENT).counter("orders")::prepare)
			.withMessageContainingAll("orders", "No route.");
	}

	@Test
	void fetchOutlivesAnErrorThatStrikesAgainWhileItIsHandled() {
		AtomicInteger strikes = new AtomicInteger(1);
		this.store.failure = new IllegalStateException() {
			@Override
			public String getMessage() {
				if (strikes.getAndDecrement() > 0) {
					BlockCountersTests.this.store.failure = null;
					throw new OutOfMemoryError();
				}
				return "Out of memory.";
			}
		};
		assertThat(node(10, 1, Duration.ofSeconds(20)).next("orders")).isEqualTo(1);
		assertThat(strikes).hasValue(0);
	}

	@Test
	void countsFetchesFailuresAndWaitsForEachCounterThatIsWatched() {
		BlockCounters node = prepared(10, Duration.ofMillis(50));
		List<BlockCounter> watched = new ArrayList<>();
		node.watch(watched::add);
		node.counter("users");
		assertThat(watched).map((counter) -> counter.status().name()).containsExactly("orders", "users");
		CounterCounts before = watched.get(0).counts();
		assertThat(before.fetches()).isEqualTo(2);
		this.store.gate = new CompletableFuture<>();
		take(node, 20);
		assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(() -> node.next("orders"));
		assertThat(watched.get(0).counts().waits()).isEqualTo(before.waits() + 1);
		this.store.failure = new IllegalStateException("No route.");
		this.store.gate.complete(null);
		eventually().until(() -> watched.get(0).counts().failures() > 0);
	}

	@Test
	void closedCountersRefuse() {
		for (BlockCounters node : List.of(prepared(10, PATIENT), node(1, 1, PATIENT))) {
			node.close();
			assertThatExceptionOfType(IdUnavailableException.class).isThrownBy(() -> node.next("orders"))
				.satisfies((ex) -> assertThat(ex.reason()).isEqualTo(Reason.CLOSED));
		}
		eventually().until(() -> this.store.threads.stream().noneMatch(Thread::isAlive));
	}

	@Property(seed = "1000", tries = 300)
	void nameIsAcceptedOrRefusedOnOneLine(
			@ForAll @StringLength(max = 4) @Chars({ 'a', '7', '-', '_', 'A', '\n', '\'', 'é' }) String name) {
		try (BlockCounters node = new BlockCounters(this.store)) {
			if (name.matches("[a7][a7_-]*")) {
				assertThat(node.counter(name)).isSameAs(node.counter(name));
			}
			else {
				assertThatIllegalArgumentException().isThrownBy(() -> node.counter(name))
					.withMessageMatching(".*cannot name a counter.*");
			}
		}
	}

	@Test
	void aCounterBeyondTheLimitIsRefusedAndTheOthersServe() {
		BlockCounters node = node(10, 1, PATIENT);
		IntStream.range(0, BlockCounters.MAX_COUNTERS).forEach((i) -> node.counter("c" + i));
		assertThatIllegalStateException().isThrownBy(() -> node.next("one-more"))
			.withMessageContainingAll("one-more", "100000", "limit");
		assertThat(node.next("c7")).isOne();
	}

	@Test
	void valuesOutOfRangeAreRefused() {
		assertThatIllegalArgumentException().isThrownBy(() -> new CounterSettings(0, 1));
		assertThatIllegalArgumentException().isThrownBy(() -> new CounterSettings(1, 0));
		assertThatIllegalArgumentException().isThrownBy(() -> node(1, 1, Duration.ZERO));
		assertThatIllegalArgumentException().isThrownBy(() -> node(1, 1, PATIENT).counter("a".repeat(65)));
		assertThatIllegalArgumentException().isThrownBy(() -> new Block(Long.MAX_VALUE - 3, 2, 2));
	}

	private BlockCounters node(int size, long start, Duration timeout) {
		BlockCounters node = new BlockCounters(this.store, (name) -> new CounterSettings(size, start), timeout);
		this.nodes.add(node);
		return node;
	}

	private BlockCounters prepared(int size, Duration timeout) {
		BlockCounters node = node(size, 1, timeout);
		node.counter("orders").prepare();
		eventually().until(() -> status(node).remaining() == 2L * size);
		return node;
	}

	private static ConditionFactory eventually() {
		return await().atMost(PATIENT).pollInterval(Duration.ofMillis(5));
	}

	private static CounterStatus status(BlockCounters node) {
		return node.status().get(0);
	}

	private static List<Long> take(BlockCounters node, int count) {
		return Stream.generate(() -> node.next("orders")).limit(count).toList();
	}

	private static final class Store implements BlockStore {

		final AtomicLong next = new AtomicLong(1);

		final List<Thread> threads = new CopyOnWriteArrayList<>();

		volatile CompletableFuture<Void> gate = CompletableFuture.completedFuture(null);

		volatile RuntimeException failure;

		@Override
		public Block take(String name, int count, long start) {
			this.threads.add(Thread.currentThread());
			this.gate.join();
			RuntimeException thrown = this.failure;
			if (thrown != null) {
				throw thrown;
			}
			return new Block(this.next.updateAndGet((first) -> Math.max(first, start) + count) - count, 1, count);
		}

	}

}
