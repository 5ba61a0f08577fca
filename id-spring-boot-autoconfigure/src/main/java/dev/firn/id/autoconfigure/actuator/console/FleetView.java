package dev.firn.id.autoconfigure.actuator.console;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

import dev.firn.id.Fleet.Member;
import dev.firn.id.Fleet.Snapshot;
import dev.firn.id.Fleet.State;
import dev.firn.id.GeneratorStatus;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.actuator.NodeHealth;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.LedgerException;
import org.jspecify.annotations.Nullable;

/** What the ledger, which all generators share, knows of every node. */
final class FleetView {

	/** How long a dead node is named, unless its number is claimed or freed. */
	private static final Duration DEAD_FOR = Duration.ofDays(7);

	/** An open page reads again well within this. */
	private static final Duration FAILURE_HOLDS = Duration.ofSeconds(20);

	private final NodeHealth health;

	private volatile @Nullable Failure failure;

	FleetView(NodeHealth health) {
		this.health = health;
	}

	/** Calls the ledger. */
	Map<String, Object> read() {
		try {
			List<Map<String, Object>> fleets = new ArrayList<>(List.of(fleet("", this.health.generator())));
			this.health.named().forEach((one) -> fleets.add(fleet(one.name(), one.generator())));
			this.failure = null;
			return Map.of("fleets", fleets, "zones", NodeView.zones(this.health));
		}
		catch (LedgerException ex) {
			this.failure = new Failure(Text.causeOf(ex), System.nanoTime());
			return Map.of("unreadable", true);
		}
	}

	/** Returns why the last reading failed, if it did and is recent. */
	@Nullable String failure() {
		Failure last = this.failure;
		return (last != null && System.nanoTime() - last.nanos() < FAILURE_HOLDS.toNanos()) ? last.error() : null;
	}

	private static Map<String, Object> fleet(String name, SnowflakeGenerator generator) {
		Snapshot snapshot = generator.fleet().snapshot();
		GeneratorStatus own = generator.status();
		List<Map<String, Object>> members = new ArrayList<>();
		for (Member member : snapshot.members()) {
			// The ledger may have cut the name short.
			boolean isThisNode = member.number() == own.number() && own.holder().startsWith(member.holder());
			String state = state(member, snapshot, isThisNode);
			if (!state.equals(State.FREE.name())) {
				members.add(describe(member, state, isThisNode));
			}
		}
		return Map.of("name", name, "time", snapshot.time().toString(), "numbers", generator.layout().nodes(), "taken",
				snapshot.members().stream().filter((member) -> member.state() != State.FREE).count(), "members",
				members);
	}

	/** A number's state does not tell whether its holder gave it back, or died. */
	static String state(Member member, Snapshot snapshot, boolean isThisNode) {
		boolean grantEnded = member.state() == State.QUARANTINED || member.state() == State.FREE;
		boolean recent = member.heartbeat().isAfter(snapshot.time().minus(DEAD_FOR));
		if (grantEnded && recent && !snapshot.released().contains(member.number())) {
			return isThisNode ? State.SILENT.name() : "DEAD";
		}
		return member.state().name();
	}

	private static Map<String, Object> describe(Member member, String state, boolean isThisNode) {
		Map<String, Object> row = new LinkedHashMap<>(Map.of("number", member.number(), "holder", member.holder(),
				"heartbeat", member.heartbeat().toString(), "state", state, "isThisNode", isThisNode));
		Optional.ofNullable(member.zone()).ifPresent((zone) -> row.put("zone", zone));
		Optional.ofNullable(member.ceiling()).map(Instant::toString).ifPresent((end) -> row.put("ceiling", end));
		return row;
	}

	private record Failure(String error, long nanos) {
	}

}
