package dev.firn.id.autoconfigure.actuator;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;

import dev.firn.id.DecodedId;
import dev.firn.id.Fleet;
import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.Zone;
import dev.firn.id.autoconfigure.node.NamedGenerator;
import dev.firn.id.autoconfigure.properties.WholeNumber;
import dev.firn.id.autoconfigure.typed.IdKeys;
import dev.firn.id.autoconfigure.typed.IdTypes;
import dev.firn.id.autoconfigure.typed.PublicNumbers;
import dev.firn.id.internal.text.Text;
import dev.firn.id.ledger.LedgerException;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.annotation.DeleteOperation;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;

/**
 * Shows this node and its fleet, decodes an id, and, where access is granted, reveals a
 * hidden id and frees a dead node's number. Ids and times are text.
 */
@Endpoint(id = "firn", defaultAccess = Access.READ_ONLY)
public final class FirnEndpoint {

	private static final int STATUS_CONFLICT = 409;

	private static final String FLEET_ERROR = "fleetError";

	private final NodeHealth health;

	private final SnowflakeGenerator generator;

	private final PublicNumbers numbers;

	private final Supplier<Map<String, Object>> series;

	/** For a node with no public ids and no series. */
	public FirnEndpoint(NodeHealth health) {
		this(health, Map::of);
	}

	/** For a node with no public ids. */
	public FirnEndpoint(NodeHealth health, Supplier<Map<String, Object>> series) {
		this(health, new PublicNumbers(new IdTypes(), () -> new IdKeys(Map.of())), series);
	}

	public FirnEndpoint(NodeHealth health, PublicNumbers numbers, Supplier<Map<String, Object>> series) {
		this.series = series;
		this.numbers = numbers;
		this.health = health;
		this.generator = health.generator();
	}

	@ReadOperation
	public Map<String, Object> overview() {
		HealthReport report = this.health.report();
		Map<String, Object> body = new LinkedHashMap<>();
		body.put("status", report.status());
		body.put("now", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
		body.putAll(report.details());
		body.put("capacity", capacity(this.generator));
		body.put("zones", this.health.zones().all().stream().map(FirnEndpoint::zone).toList());
		Map<String, Object> fleet = fleet(this.generator);
		body.putAll(fleet);
		Map<String, Object> generators = new LinkedHashMap<>();
		for (NamedGenerator one : this.health.named()) {
			// The ledger is shared, and a frozen one would hold up the answer for each.
			fleet = fleet.containsKey(FLEET_ERROR) ? fleet : fleet(one.generator());
			Map<String, Object> details = this.health.details(one);
			details.put("capacity", capacity(one.generator()));
			details.putAll(fleet);
			generators.put(one.name(), details);
		}
		body.replace("generators", generators);
		body.putAll(this.series.get());
		return body;
	}

	private static Map<String, Object> fleet(SnowflakeGenerator generator) {
		try {
			return Map.of("fleet", generator.fleet().members().stream().map(FirnEndpoint::member).toList());
		}
		catch (LedgerException ex) {
			return Map.of(FLEET_ERROR, String.valueOf(ex.getMessage()));
		}
	}

	@ReadOperation
	public WebEndpointResponse<Map<String, Object>> decode(@Selector String id) {
		return decodeWith(this.generator.layout(), id);
	}

	@ReadOperation
	public WebEndpointResponse<Map<String, Object>> decodeNamed(@Selector String generator, @Selector String id) {
		return withNamed(generator, (named) -> decodeWith(named.layout(), id));
	}

	/** Changes nothing, but undoes the hiding, so read access must not be enough. */
	@WriteOperation
	public WebEndpointResponse<Map<String, Object>> reveal(String id,
			@org.springframework.lang.Nullable String generator) {
		return (generator != null) ? withNamed(generator, (named) -> revealWith(named.layout(), id))
				: revealWith(this.generator.layout(), id);
	}

	private WebEndpointResponse<Map<String, Object>> revealWith(IdLayout layout, String id) {
		try {
			return decodeWith(layout, Long.toString(this.numbers.reveal(id.strip())));
		}
		catch (IllegalArgumentException ex) {
			return error(WebEndpointResponse.STATUS_BAD_REQUEST, ex.getMessage());
		}
	}

	private WebEndpointResponse<Map<String, Object>> decodeWith(IdLayout layout, String id) {
		if (id.matches("\\s*[a-zA-Z]+_.*")) {
			return this.numbers.isVisible(id.strip()) ? revealWith(layout, id)
					: error(WebEndpointResponse.STATUS_BAD_REQUEST,
							"A hidden id is decoded only by a POST of {\"id\":\"...\"} "
									+ "to this endpoint, which needs management.endpoint.firn.access=unrestricted.");
		}
		long value = wholeNumber(id, layout.maxId());
		if (value < 0) {
			return notInRange(id, "an id", layout.maxId());
		}
		DecodedId parts = layout.decode(value);
		Map<String, Object> body = new LinkedHashMap<>();
		body.put("id", Long.toString(value));
		body.put("time", parts.time().toString());
		body.put("node", parts.node());
		body.put("counter", parts.counter());
		this.health.zones().of(parts.node()).ifPresent((zone) -> body.put("zone", zone.name()));
		return new WebEndpointResponse<>(body);
	}

	// Boot 3.5 takes only Spring's own annotation to mean that a parameter is optional.
	@DeleteOperation
	public WebEndpointResponse<Map<String, Object>> free(@Selector String number,
			@org.springframework.lang.Nullable Boolean force) {
		return freeIn(this.generator, number, Boolean.TRUE.equals(force));
	}

	@DeleteOperation
	public WebEndpointResponse<Map<String, Object>> freeNamed(@Selector String generator, @Selector String number,
			@org.springframework.lang.Nullable Boolean force) {
		return withNamed(generator, (named) -> freeIn(named, number, Boolean.TRUE.equals(force)));
	}

	private WebEndpointResponse<Map<String, Object>> withNamed(String name,
			Function<SnowflakeGenerator, WebEndpointResponse<Map<String, Object>>> operation) {
		List<NamedGenerator> all = this.health.named();
		return all.stream()
			.filter((one) -> one.name().equals(name))
			.findAny()
			.map(NamedGenerator::generator)
			.map(operation)
			.orElseGet(() -> error(WebEndpointResponse.STATUS_NOT_FOUND, "No generator is named '" + Text.brief(name)
					+ "'. firn.generators names " + all.stream().map(NamedGenerator::name).toList() + "."));
	}

	private static WebEndpointResponse<Map<String, Object>> freeIn(SnowflakeGenerator generator, String number,
			boolean force) {
		int highest = generator.layout().nodes() - 1;
		long value = wholeNumber(number, highest);
		if (value < 0) {
			return notInRange(number, "a node number", highest);
		}
		try {
			return new WebEndpointResponse<>(member(generator.fleet().free((int) value, force)));
		}
		catch (IllegalArgumentException ex) {
			return error(WebEndpointResponse.STATUS_NOT_FOUND, ex.getMessage());
		}
		catch (IllegalStateException ex) {
			return error(STATUS_CONFLICT, ex.getMessage());
		}
		catch (LedgerException ex) {
			return error(WebEndpointResponse.STATUS_SERVICE_UNAVAILABLE, ex.getMessage());
		}
	}

	private static Map<String, Object> capacity(SnowflakeGenerator generator) {
		IdLayout layout = generator.layout();
		Map<String, Object> capacity = new LinkedHashMap<>();
		capacity.put("nodes", layout.nodes());
		capacity.put("freeNumbers", generator.status().freeNumbers());
		capacity.put("idsPerMillisecond", layout.idsPerMillisecond());
		capacity.put("years", Math.round(layout.lifetime().toDays() / 36.525) / 10.0);
		capacity.put("maxId", Long.toString(layout.maxId()));
		return capacity;
	}

	private static Map<String, Object> zone(Zone zone) {
		return new TreeMap<>(Map.of("name", zone.name(), "first", zone.first(), "last", zone.last()));
	}

	private static Map<String, Object> member(Fleet.Member member) {
		Map<String, Object> body = new LinkedHashMap<>();
		body.put("number", member.number());
		body.put("holder", member.holder());
		Optional.ofNullable(member.zone()).ifPresent((zone) -> body.put("zone", zone));
		body.put("heartbeat", member.heartbeat().toString());
		Optional.ofNullable(member.ceiling()).ifPresent((ceiling) -> body.put("ceiling", ceiling.toString()));
		body.put("state", member.state().name());
		return body;
	}

	/** Returns -1 unless the text is a number from 0 to {@code max}. */
	private static long wholeNumber(String text, long max) {
		try {
			return WholeNumber.parse(text, max, "is too large");
		}
		catch (NumberFormatException ex) {
			return -1;
		}
	}

	private static WebEndpointResponse<Map<String, Object>> notInRange(String text, String what, long max) {
		return error(WebEndpointResponse.STATUS_BAD_REQUEST,
				"'" + Text.brief(text) + "' is not " + what + ". Use a whole number from 0 to " + max + ".");
	}

	private static WebEndpointResponse<Map<String, Object>> error(int status, @Nullable String message) {
		return new WebEndpointResponse<>(Map.of("error", String.valueOf(message)), status);
	}

}
