package dev.firn.id.jdbc;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;

import javax.sql.DataSource;

import dev.firn.id.StartRefusedException;
import dev.firn.id.block.Block;
import dev.firn.id.block.BlockStore;
import dev.firn.id.internal.receipts.Beat;
import dev.firn.id.internal.receipts.BeatStore;
import dev.firn.id.internal.receipts.ReceiptStore;
import dev.firn.id.internal.receipts.Residue;
import dev.firn.id.internal.receipts.Visit;
import dev.firn.id.internal.seal.SealStore;
import dev.firn.id.internal.text.InvalidSettingException;
import dev.firn.id.internal.text.Setting;
import dev.firn.id.ledger.LedgerException;

/**
 * Counters spread over several databases, so that they outlast the loss of any but the
 * last. The server at offset {@code k} gives out the numbers that leave {@code k} when
 * divided by the step. Servers are used in turn, and one that fails is passed over until
 * it answers again. A new server is first used once all the others have been reached.
 */
public final class TicketServers implements BlockStore, ReceiptStore, AutoCloseable {

	private static final int MAX_STEP = 1_024;

	/** How long a server may take while there is another to turn to. */
	private static final Duration FAILOVER = Duration.ofSeconds(2);

	private static final Duration PATIENCE = Duration.ofSeconds(10);

	private final Map<Integer, TicketServer> servers = new TreeMap<>();

	private final AtomicLong turn = new AtomicLong();

	private volatile boolean checked;

	/**
	 * Uses {@code firn_block}, {@code firn_receipt} and {@code firn_ticket}, and creates
	 * them at first use.
	 * @param step fixed for good, up to 1,024; more than there are servers leaves room
	 * for others
	 * @param servers each database by its offset, from 0 to {@code step - 1}
	 */
	public TicketServers(int step, Map<Integer, ? extends DataSource> servers) {
		this(step, servers, Schema.DEFAULT_PREFIX, true);
	}

	/**
	 * Uses the tables {@code block}, {@code receipt} and {@code ticket} under a prefix.
	 * @see #TicketServers(int, Map)
	 * @see JdbcBlockStore#JdbcBlockStore(DataSource, String, boolean)
	 */
	public TicketServers(int step, Map<Integer, ? extends DataSource> servers, String tablePrefix,
			boolean createTables) {
		if (step < 2 || step > MAX_STEP) {
			throw new InvalidSettingException(Setting.STEP, step + " is out of range.",
					"Use a value from 2 to " + MAX_STEP + ", and at least as many as there will ever be servers.");
		}
		if (servers.isEmpty()) {
			throw new InvalidSettingException(Setting.SERVERS, "none is given.",
					"Add a server, or remove " + Setting.STEP + ".");
		}
		List<TicketRoll> rolls = new ArrayList<>();
		new TreeMap<>(servers).forEach((offset, dataSource) -> {
			if (offset < 0 || offset >= step) {
				throw new InvalidSettingException(Setting.SERVER.of(offset),
						"with step " + step + ", that offset is out of range.",
						"Use one from 0 to " + (step - 1) + ".");
			}
			Residue residue = new Residue(step, offset);
			JdbcBlockStore counters = new JdbcBlockStore(dataSource, tablePrefix, createTables, residue);
			TicketRoll roll = new TicketRoll(dataSource, tablePrefix, createTables, residue, counters);
			rolls.add(roll);
			this.servers.put(offset, new TicketServer(offset, counters, () -> roll.requireAdmitted(rolls)));
		});
	}

	/**
	 * @throws StartRefusedException if, at first use, a server's record contradicts the
	 * configuration. One that does so later is passed over, with a warning.
	 */
	@Override
	public Block take(String name, int count, long start) {
		return inTurn((counters) -> counters.take(name, count, start));
	}

	/** Not for users. */
	@Override
	public Visit.Entry visit(Visit visit) {
		Integer offset = visit.offset();
		return (offset == null) ? inTurn((counters) -> counters.visit(visit))
				: on(offset, (counters) -> counters.visit(visit));
	}

	/** Not for users. */
	@Override
	public BeatStore beats(int offset) {
		BeatStore direct = Objects.requireNonNull(this.servers.get(offset)).counters().beats(offset);
		return new BeatStore() {

			@Override
			public Beat.Survey beat(Beat beat) {
				return on(offset, (counters) -> direct.beat(beat));
			}

			@Override
			public long lastBeat(long node) {
				return direct.lastBeat(node);
			}

			@Override
			public SealStore seal() {
				return direct.seal();
			}

		};
	}

	/** Not for users. */
	@Override
	public long highest(String counter) {
		return this.servers.keySet()
			.stream()
			.mapToLong((offset) -> on(offset, (counters) -> counters.highest(counter)))
			.max()
			.orElseThrow();
	}

	private <T> T on(int offset, Function<JdbcBlockStore, T> work) {
		return Objects.requireNonNull(this.servers.get(offset))
			.callIfHealthy(work, (this.servers.size() > 1) ? FAILOVER : PATIENCE);
	}

	private <T> T inTurn(Function<JdbcBlockStore, T> work) {
		if (!this.checked) {
			checkAll();
		}
		List<TicketServer> candidates = candidates();
		List<String> failures = new ArrayList<>();
		for (TicketServer server : candidates) {
			try {
				return server.call(work, (failures.size() < candidates.size() - 1) ? FAILOVER : PATIENCE);
			}
			catch (LedgerException ex) {
				failures.add(ex.getMessage());
			}
		}
		throw new LedgerException(String.join(" ", failures));
	}

	private void checkAll() {
		this.servers.values().forEach(TicketServer::probe);
		long deadline = System.nanoTime() + PATIENCE.toNanos();
		this.servers.values().forEach((server) -> server.awaitProbe(deadline));
		this.checked = true;
	}

	/** Starts with the server whose turn it is, and ends with those in trouble. */
	private List<TicketServer> candidates() {
		Map<Boolean, List<TicketServer>> byHealth = this.servers.values()
			.stream()
			.collect(Collectors.partitioningBy(TicketServer::isHealthy));
		List<TicketServer> candidates = new ArrayList<>(byHealth.getOrDefault(true, List.of()));
		Collections.rotate(candidates, (int) -(this.turn.getAndIncrement() % Math.max(candidates.size(), 1)));
		for (TicketServer troubled : byHealth.getOrDefault(false, List.of())) {
			troubled.probe();
			candidates.add(troubled);
		}
		return candidates;
	}

	@Override
	public List<String> warnings() {
		return this.servers.values().stream().flatMap(TicketServer::warnings).toList();
	}

	/** Ends the background threads. Leaves the data sources open. */
	@Override
	public void close() {
		this.servers.values().forEach(TicketServer::close);
	}

}
