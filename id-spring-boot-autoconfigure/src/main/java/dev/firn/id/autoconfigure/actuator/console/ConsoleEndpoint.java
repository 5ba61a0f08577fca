package dev.firn.id.autoconfigure.actuator.console;

import java.util.Map;
import java.util.Objects;

import dev.firn.id.autoconfigure.series.SeriesReport;
import dev.firn.id.autoconfigure.typed.PublicNumbers;
import dev.firn.id.internal.text.Text;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.endpoint.Access;
import org.springframework.boot.actuate.endpoint.OperationResponseBody;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.WriteOperation;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.boot.actuate.endpoint.web.annotation.WebEndpoint;
import org.springframework.util.MimeTypeUtils;

/**
 * The console. The page, its files and its data all have this one path and differ in
 * their query, so the page never needs to know where a proxy or a setting has put it.
 */
@WebEndpoint(id = ConsoleEndpoint.ID, defaultAccess = Access.READ_ONLY)
final class ConsoleEndpoint {

	static final String ID = "firnconsole";

	static final String CSRF = "csrf";

	private final NodeView node;

	private final FleetView fleet;

	private final Watch watch;

	private final Abilities abilities;

	private final ObjectProvider<PublicNumbers> numbers;

	private final ObjectProvider<SeriesReport> series;

	ConsoleEndpoint(NodeView node, FleetView fleet, Watch watch, Abilities abilities,
			ObjectProvider<PublicNumbers> numbers, ObjectProvider<SeriesReport> series) {
		this.node = node;
		this.fleet = fleet;
		this.watch = watch;
		this.abilities = abilities;
		this.numbers = numbers;
		this.series = series;
	}

	// Boot 3.5 takes only Spring's own annotation to mean that a parameter is optional.
	@ReadOperation(produces = MimeTypeUtils.ALL_VALUE)
	WebEndpointResponse<Object> read(@org.springframework.lang.Nullable String part) {
		String name = Objects.requireNonNullElse(part, "index.html");
		return switch (name) {
			case "state" -> json(state());
			case "fleet" -> json(this.fleet.read());
			case "series" -> json(this.series.stream().map(SeriesReport::read).findAny().orElse(Map.of()));
			// An extension answers instead where a token is needed.
			case CSRF -> json(Map.of());
			default -> PageFiles.find(name)
				.orElseGet(() -> error(WebEndpointResponse.STATUS_NOT_FOUND,
						"The console has no part '" + Text.brief(name) + "'."));
		};
	}

	/** Changes nothing, but undoes the hiding, so read access must not be enough. */
	@WriteOperation
	WebEndpointResponse<Object> reveal(String id) {
		PublicNumbers known = this.numbers.getIfUnique();
		if (known == null) {
			return error(WebEndpointResponse.STATUS_BAD_REQUEST,
					"This node has no key for hidden ids. Ask one that has firn.public-id.keys.");
		}
		try {
			return json(Map.of("id", Long.toString(known.reveal(id))));
		}
		catch (IllegalArgumentException ex) {
			return error(WebEndpointResponse.STATUS_BAD_REQUEST, ex.getMessage());
		}
	}

	private Map<String, Object> state() {
		Map<String, Object> state = this.node.state();
		state.put("findings", this.watch.look());
		state.putAll(this.abilities.describe());
		return state;
	}

	static WebEndpointResponse<Object> csrf(String header, String token) {
		return json(Map.of("header", header, "token", token));
	}

	private static WebEndpointResponse<Object> error(int status, @Nullable String detail) {
		return answer(status, Map.of("detail", String.valueOf(detail)));
	}

	private static WebEndpointResponse<Object> json(Map<String, Object> body) {
		return answer(WebEndpointResponse.STATUS_OK, body);
	}

	/** The wrapper keeps the application's JSON settings away from the answer. */
	private static WebEndpointResponse<Object> answer(int status, Map<String, Object> body) {
		return new WebEndpointResponse<>(OperationResponseBody.of(body), status, MimeTypeUtils.APPLICATION_JSON);
	}

}
