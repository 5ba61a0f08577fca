package dev.firn.id;

import java.time.Duration;
import java.time.InstantSource;

import dev.firn.id.internal.host.Host;
import dev.firn.id.internal.host.HostName;
import dev.firn.id.internal.host.SystemHost;
import dev.firn.id.internal.text.InvalidSettingException;
import dev.firn.id.internal.text.Setting;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.MemoryLedger;
import dev.firn.id.ledger.Namespace;
import org.jspecify.annotations.Nullable;

import static dev.firn.id.internal.text.InvalidSettingException.requireWithin;

/**
 * Sets a {@link SnowflakeGenerator} up. It needs a ledger, a number, or both. A bad value
 * is refused with an {@link IllegalArgumentException} that names its method.
 */
public final class GeneratorBuilder {

	private IdLayout layout = IdLayout.DEFAULT;

	private @Nullable Ledger ledger;

	private Namespace namespace = new Namespace("default");

	private @Nullable Integer number;

	private @Nullable Zone zone;

	private @Nullable String holder;

	private @Nullable Runway runway;

	private CounterStart counterStart = CounterStart.SPREAD;

	private long minimumId;

	private long maxStep = 1_000;

	private long maxSkew = 300_000;

	private long startupWait = 1_000;

	private @Nullable Host host;

	private Setting.Names names = Setting::toString;

	GeneratorBuilder() {
	}

	/** The epoch and bit split. The default is {@link IdLayout#DEFAULT}. */
	public GeneratorBuilder layout(IdLayout layout) {
		this.layout = layout;
		return this;
	}

	/**
	 * Where grants are recorded. Without a ledger, only {@link #startupWait} protects a
	 * restart.
	 */
	public GeneratorBuilder ledger(Ledger ledger) {
		this.ledger = ledger;
		return this;
	}

	/**
	 * The set of nodes, on one ledger, that never share an id. The default is
	 * {@code default}.
	 */
	public GeneratorBuilder namespace(String namespace) {
		Namespace chosen = new Namespace(namespace);
		if (StoredIncident.isReserved(chosen)) {
			throw new InvalidSettingException(Setting.NAMESPACE,
					"'" + chosen + "' is where another namespace keeps its incidents.",
					"Choose a name with another ending.");
		}
		this.namespace = chosen;
		return this;
	}

	/** A fixed node number. Without one, the ledger assigns a free number. */
	public GeneratorBuilder number(int number) {
		this.number = number;
		return this;
	}

	/** This node's zone, whose range holds its number. */
	public GeneratorBuilder zone(Zone zone) {
		this.zone = zone;
		return this;
	}

	/**
	 * The name that operators see, cut to 100 characters, of which the ledger keeps about
	 * 70. The default is host name and process id.
	 */
	public GeneratorBuilder holder(String holder) {
		this.holder = holder;
		return this;
	}

	/**
	 * How long the node keeps issuing with the ledger gone, and how long a crash keeps
	 * its number taken: 100 ms to ten years. The default is the uptime, held between 15
	 * minutes (or a second for each number of a smaller range, and at least 30 s) and 24
	 * hours; for a fixed number it is 5 s in a local ledger and 30 s in any other.
	 */
	public GeneratorBuilder runway(Duration runway) {
		this.runway = Runway.of(millis(Setting.RUNWAY, runway, Duration.ofMillis(100), Duration.ofDays(3653)));
		return this;
	}

	/**
	 * Calls the ledger only to start and to close. After a crash, the number waits for an
	 * operator to free it.
	 */
	public GeneratorBuilder unlimitedRunway() {
		this.runway = Runway.UNLIMITED;
		return this;
	}

	/** The default is {@link CounterStart#SPREAD}. */
	public GeneratorBuilder counterStart(CounterStart counterStart) {
		this.counterStart = counterStart;
		return this;
	}

	/**
	 * The largest id of a system being replaced. The start is refused unless new ids
	 * exceed it.
	 */
	public GeneratorBuilder minimumId(long minimumId) {
		requireWithin(Setting.MINIMUM_ID, minimumId, 0, Long.MAX_VALUE);
		this.minimumId = minimumId;
		return this;
	}

	/**
	 * The largest clock step that callers wait out, up to a minute. The default is one
	 * second.
	 */
	public GeneratorBuilder maxStep(Duration maxStep) {
		this.maxStep = millis(Setting.MAX_STEP, maxStep, Duration.ZERO, Duration.ofMinutes(1));
		return this;
	}

	/**
	 * How far this node's clock may be from the ledger's, up to a year. The default is
	 * five minutes.
	 */
	public GeneratorBuilder maxSkew(Duration maxSkew) {
		this.maxSkew = millis(Setting.MAX_SKEW, maxSkew, Duration.ofMillis(1), Duration.ofDays(365));
		return this;
	}

	/**
	 * How long a fixed number with no local record waits at start, up to an hour. The
	 * default is one second.
	 */
	public GeneratorBuilder startupWait(Duration startupWait) {
		this.startupWait = millis(Setting.STARTUP_WAIT, startupWait, Duration.ZERO, Duration.ofHours(1));
		return this;
	}

	/**
	 * Another wall clock, for tests. A {@link ManualClock} also replaces waiting and the
	 * background thread.
	 */
	public GeneratorBuilder clock(InstantSource clock) {
		return host((clock instanceof ManualClock manual) ? manual.new Driver() : SystemHost.with(clock));
	}

	/**
	 * What messages call this generator's namespace, layout and minimum id. For the
	 * starter, and no part of the API.
	 */
	public GeneratorBuilder settingNames(Setting.Names names) {
		this.names = names;
		return this;
	}

	GeneratorBuilder host(Host host) {
		this.host = host;
		return this;
	}

	/**
	 * Claims a number and returns the running generator. A fixed number may have to wait
	 * for its last grant to end. Returns or throws within two minutes, plus the runway
	 * and the start-up wait of a fixed number.
	 * @throws StartRefusedException if no number can be claimed safely
	 */
	public SnowflakeGenerator start() {
		return new SnowflakeGenerator(settings());
	}

	/**
	 * Claims a number for good, on behalf of a writer that is not a
	 * {@link SnowflakeGenerator}.
	 * @throws StartRefusedException if no number can be claimed safely
	 */
	public Reservation reserve() {
		if (this.ledger == null) {
			throw new IllegalArgumentException("A reservation needs a ledger that the other nodes share. Set one.");
		}
		// No mark: a node rewrites a marked record that is older than its own claim.
		return new SnowflakeGenerator(settings(Runway.UNLIMITED, false)).handOver();
	}

	Settings settings() {
		return settings(this.runway, true);
	}

	private Settings settings(@Nullable Runway chosenRunway, boolean marked) {
		checkNumber();
		String name = Text.printable((this.holder != null) ? this.holder : processName());
		return new Settings(this.layout, (this.ledger != null) ? this.ledger : new MemoryLedger(), this.namespace,
				this.number, this.zone, name.substring(0, Math.min(name.length(), ClaimMark.MAX_HOLDER_LENGTH)), marked,
				(chosenRunway != null) ? chosenRunway : autoRunway(), this.counterStart, this.minimumId, this.maxStep,
				this.maxSkew, this.startupWait, (this.host != null) ? this.host : new SystemHost(), this.names);
	}

	private void checkNumber() {
		if (this.ledger == null && this.number == null) {
			throw new IllegalArgumentException("A generator needs a node number. Set a ledger, a number, or both.");
		}
		if (this.zone != null) {
			requireWithin(Setting.ZONE.of(this.zone.name()), this.zone.last(), 0, this.layout.nodes() - 1);
		}
		if (this.number != null) {
			requireWithin(Setting.NUMBER, this.number, (this.zone != null) ? this.zone.first() : 0,
					(this.zone != null) ? this.zone.last() : this.layout.nodes() - 1);
		}
	}

	private Runway autoRunway() {
		if (this.ledger == null) {
			return Runway.UNLIMITED;
		}
		if (this.number != null) {
			return Runway.forFixedNumber(this.ledger.isLocal());
		}
		return Runway.forAnyOf((this.zone != null) ? this.zone.last() - this.zone.first() + 1 : this.layout.nodes());
	}

	private static long millis(Setting setting, Duration value, Duration min, Duration max) {
		if (value.compareTo(min) < 0 || value.compareTo(max) > 0) {
			throw new InvalidSettingException(setting, value + " is out of range.",
					"Use a duration from " + Text.span(min.toMillis()) + " to " + Text.span(max.toMillis()) + ".");
		}
		return value.toMillis();
	}

	/** The name is only a label, so a poor one does no harm. */
	private static String processName() {
		return HostName.find(System::getenv).orElse("host") + "/" + ProcessHandle.current().pid();
	}

}
