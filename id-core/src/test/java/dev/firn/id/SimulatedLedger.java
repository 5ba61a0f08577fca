package dev.firn.id;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

import dev.firn.id.SimulationChecks.Life;
import dev.firn.id.SimulationChecks.Stored;
import dev.firn.id.internal.seal.Seal;
import dev.firn.id.internal.seal.SealReading;
import dev.firn.id.internal.seal.SealStore;
import dev.firn.id.internal.seal.Signs;
import dev.firn.id.internal.store.Glance;
import dev.firn.id.internal.store.GlanceStore;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;

/**
 * A ledger that can lose its latest writes, behind a network that loses and delays both
 * requests and replies.
 */
final class SimulatedLedger {

	private final Simulation world;

	/** Every state that the store has been in. The last is the present one. */
	private final List<State> states = new ArrayList<>(List.of(new State(null, Map.of(), Map.of(), null)));

	private final List<Runnable> lateWrites = new ArrayList<>();

	final boolean hasClock;

	private final boolean givesGlances;

	private final int writeFaultOdds;

	private long clockOffset;

	boolean down;

	/** What the server says of itself, or null if it has no signs. */
	Signs signs;

	SimulatedLedger(Simulation world) {
		this.world = world;
		this.hasClock = !world.oneIn(3);
		this.givesGlances = this.hasClock && !world.oneIn(3);
		this.writeFaultOdds = 3 + world.random.nextInt(12);
	}

	void disturb() {
		if (this.down || this.world.oneIn(3)) {
			this.down = !this.down;
		}
		else {
			this.clockOffset = this.world.random.nextLong(-300, 301);
		}
	}

	/** Fails over to a replica that lags, restores any dump, or starts empty. */
	void forget() {
		int size = this.states.size();
		restore(switch (this.world.random.nextInt(4)) {
			case 0 -> 0;
			case 1 -> Math.max(size - 2 - this.world.random.nextInt(4), 0);
			default -> this.world.random.nextInt(size);
		});
	}

	int dump() {
		return this.states.size() - 1;
	}

	void restore(int dump) {
		this.states.add(this.states.get(dump));
		this.world.checks.forgot();
	}

	void mend() {
		this.down = false;
		this.clockOffset = 0;
		this.lateWrites.forEach(Runnable::run);
		this.lateWrites.clear();
	}

	Map<Integer, Stored> stored() {
		return state().records();
	}

	private State state() {
		return this.states.get(this.states.size() - 1);
	}

	/** Changes what the latest dump has too, so that dumps stay one for each grant. */
	private void amend(Map<Integer, NodeRecord> incidents, Seal seal) {
		this.states.set(dump(), new State(state().layout(), stored(), incidents, seal));
	}

	Optional<String> layout() {
		return Optional.ofNullable(state().layout());
	}

	OptionalLong someCeiling() {
		List<NodeRecord> records = records();
		return records.isEmpty() ? OptionalLong.empty()
				: OptionalLong.of(records.get(this.world.random.nextInt(records.size())).ceiling());
	}

	Ledger seenBy(SimulatedProcess process, Life life) {
		return new Connection(process, life);
	}

	private List<NodeRecord> records() {
		return stored().values().stream().map(Stored::record).toList();
	}

	private boolean apply(Life life, long expectedVersion, NodeRecord next) {
		Stored old = stored().get(next.number());
		if (expectedVersion != ((old != null) ? old.record().version() : NodeRecord.ABSENT)) {
			return false;
		}
		Map<Integer, Stored> records = new TreeMap<>(stored());
		records.put(next.number(), this.world.checks.stored(life, next, old));
		this.states.add(new State(state().layout(), records, state().incidents(), state().seal()));
		return true;
	}

	private record State(String layout, Map<Integer, Stored> records, Map<Integer, NodeRecord> incidents, Seal seal) {
	}

	private final class Connection implements Ledger, SealStore, GlanceStore {

		private final SimulatedProcess process;

		private final Life life;

		Connection(SimulatedProcess process, Life life) {
			this.process = process;
			this.life = life;
		}

		@Override
		public boolean compareAndSet(Namespace namespace, long expectedVersion, NodeRecord next) {
			return holdsIncidents(namespace) ? aside(() -> storeIncident(expectedVersion, next))
					: compareAndSet(namespace, expectedVersion, next, null, (glance) -> {
					});
		}

		@Override
		public Glance glance(Namespace namespace, Namespace incidents) {
			return givesGlances ? exchange(() -> glanceAt(state().layout())) : null;
		}

		private Glance glanceAt(String layout) {
			return new Glance(world.trueMillis() + clockOffset, reading(),
					Glance.digestOf(state().incidents().values()), layout);
		}

		private SealReading reading() {
			return (signs != null) ? new SealReading(signs, state().seal(), false) : SealReading.NO_SIGNS;
		}

		@Override
		public boolean compareAndSet(Namespace namespace, long expectedVersion, NodeRecord next, Namespace incidents,
				Consumer<Glance> seen) {
			world.checks.sent(this.life, next);
			try {
				return write(expectedVersion, next, seen);
			}
			catch (LedgerException ex) {
				world.checks.unanswered(next);
				throw ex;
			}
		}

		private boolean write(long expectedVersion, NodeRecord next, Consumer<Glance> seen) {
			boolean applied = exchange(() -> {
				if (!world.networkIsFaulty() || !world.oneIn(writeFaultOdds)) {
					if (givesGlances) {
						seen.accept(glanceAt(null));
					}
					return applyOrShow(expectedVersion, next);
				}
				world.checks.count(Count.DOUBTFUL_WRITES);
				if (world.oneIn(3)) {
					apply(this.life, expectedVersion, next);
				}
				else if (world.oneIn(2)) {
					lateWrites.add(() -> apply(this.life, expectedVersion, next));
				}
				throw failure("no reply");
			});
			if (applied) {
				world.checks.confirmed(this.life, next);
			}
			return applied;
		}

		private boolean applyOrShow(long expectedVersion, NodeRecord next) {
			boolean applied = apply(this.life, expectedVersion, next);
			if (!applied) {
				world.checks.refused(this.life, next, stored().get(next.number()));
			}
			return applied;
		}

		@Override
		public List<NodeRecord> records(Namespace namespace) {
			return holdsIncidents(namespace) ? aside(() -> List.copyOf(state().incidents().values()))
					: exchange(SimulatedLedger.this::records);
		}

		@Override
		public Optional<NodeRecord> record(Namespace namespace, int number) {
			return exchange(() -> {
				Stored found = stored().get(number);
				world.checks.read(this.life, found);
				return Optional.ofNullable(found).map(Stored::record);
			});
		}

		@Override
		public Optional<String> layout(Namespace namespace) {
			return exchange(SimulatedLedger.this::layout);
		}

		@Override
		public String recordLayout(Namespace namespace, String layout) {
			return exchange(() -> SimulatedLedger.this.layout().orElseGet(() -> {
				states.add(new State(layout, stored(), state().incidents(), state().seal()));
				return layout;
			}));
		}

		@Override
		public OptionalLong time() {
			return hasClock ? exchange(() -> OptionalLong.of(world.trueMillis() + clockOffset)) : OptionalLong.empty();
		}

		@Override
		public String resetStatement(Namespace namespace) {
			return "forget";
		}

		@Override
		public boolean isLocal() {
			return !hasClock && !this.life.backfills;
		}

		@Override
		public SealReading readSeal() {
			return (signs != null) ? aside(this::reading) : SealReading.NO_SIGNS;
		}

		@Override
		public void replaceSeal(Seal expected, Seal next) {
			if (aside(() -> Objects.equals(state().seal(), expected))) {
				amend(state().incidents(), next);
			}
		}

		@Override
		public long lastHeard() {
			return aside(() -> SimulatedLedger.this.records()
				.stream()
				.filter((it) -> !it.released())
				.mapToLong(NodeRecord::heartbeat)
				.max()
				.orElse(0));
		}

		private static boolean holdsIncidents(Namespace namespace) {
			return !namespace.name().equals("default");
		}

		private boolean storeIncident(long expectedVersion, NodeRecord next) {
			Map<Integer, NodeRecord> incidents = new TreeMap<>(state().incidents());
			NodeRecord old = incidents.put(next.number(), next);
			boolean applied = expectedVersion == ((old != null) ? old.version() : NodeRecord.ABSENT);
			if (applied) {
				amend(incidents, state().seal());
			}
			return applied;
		}

		/** A call that is no part of a grant. Few events are spent on overtaking it. */
		private <T> T aside(Supplier<T> operation) {
			this.process.interleave(false);
			if (down) {
				throw new LedgerException("down");
			}
			return operation.get();
		}

		private <T> T exchange(Supplier<T> operation) {
			this.process.interleave(world.oneIn(4));
			if (!lateWrites.isEmpty() && world.oneIn(6)) {
				lateWrites.remove(world.random.nextInt(lateWrites.size())).run();
			}
			if (down) {
				throw failure("down");
			}
			T reply = operation.get();
			this.process.interleave(world.oneIn(4));
			return reply;
		}

		private LedgerException failure(String message) {
			world.checks.failed(this.life);
			return new LedgerException(message);
		}

	}

}
