package dev.firn.id.autoconfigure.web;

import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;

import dev.firn.id.DecodedId;
import dev.firn.id.IdUnavailableException;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.Zone;
import dev.firn.id.autoconfigure.properties.WholeNumber;

import org.springframework.aot.hint.annotation.Reflective;
import org.springframework.boot.json.JsonWriter;

/** What the HTTP API answers, on either web stack. */
final class IdApi {

	/** The bound value, since a placeholder would miss its trimming and its default. */
	static final String PATH = "#{@firnIdApi.basePath()}";

	private final SnowflakeGenerator generator;

	private final IntFunction<Optional<Zone>> zones;

	private final FirnWebProperties properties;

	IdApi(SnowflakeGenerator generator, IntFunction<Optional<Zone>> zones, FirnWebProperties properties) {
		this.generator = generator;
		this.zones = zones;
		this.properties = properties;
	}

	@Reflective
	public String basePath() {
		return this.properties.basePath();
	}

	/**
	 * Makes ids, and may park the calling thread to do so.
	 * @param counts each value that the request gave as its count
	 */
	Answer issue(List<String> counts) {
		try {
			return counts.isEmpty() ? Answer.created(Body.of("{\"id\":\"" + this.generator.nextId() + "\"}"))
					: many(counts);
		}
		catch (BadInput ex) {
			return ex.answer();
		}
		catch (IdUnavailableException ex) {
			long seconds = Math.max(1, ex.retryAfter().plusNanos(999_999_999).toSeconds());
			return Answer.unavailable(ex.reason().name(), publicDetail(ex), seconds);
		}
	}

	private Answer many(List<String> counts) throws BadInput {
		if (counts.size() > 1) {
			throw new BadInput("count is given " + counts.size() + " times. Give it once.");
		}
		int count = (int) parse("count", counts.get(0), 1, this.properties.maxCount(),
				"is more than one request may ask for");
		return Answer.created(IdList.make(this.generator, count));
	}

	Answer decode(String text) {
		try {
			long id = parse("id", text, 0, this.generator.layout().maxId(),
					"is wider than the layout " + this.generator.layout().bits());
			DecodedId parts = this.generator.layout().decode(id);
			String zone = this.zones.apply(parts.node())
				.map((it) -> ",\"zone\":" + JsonWriter.standard().writeToString(it.name()))
				.orElse("");
			return Answer.ok("{\"id\":\"" + id + "\",\"time\":\"" + parts.time() + "\",\"node\":" + parts.node()
					+ ",\"counter\":" + parts.counter() + zone + "}");
		}
		catch (BadInput ex) {
			return ex.answer();
		}
	}

	/** The ledger's own words can name hosts and accounts, so they stay in health. */
	private static String publicDetail(IdUnavailableException ex) {
		return switch (ex.reason()) {
			case GRANT_EXPIRED -> "This node's grant has ended and has not been renewed.";
			case NO_NUMBER -> "This node holds no node number at present.";
			default -> String.valueOf(ex.getMessage());
		};
	}

	private static long parse(String name, String text, int min, long max, String tooLarge) throws BadInput {
		String fault;
		try {
			long value = WholeNumber.parse(text, max, tooLarge);
			if (value >= min) {
				return value;
			}
			fault = "'" + text + "' is zero";
		}
		catch (NumberFormatException ex) {
			fault = ex.getMessage();
		}
		throw new BadInput(name + ": " + fault + ". Use a value from " + min + " to " + max + ".");
	}

	private static final class BadInput extends Exception {

		private static final long serialVersionUID = 1L;

		BadInput(String detail) {
			super(detail, null, false, false);
		}

		Answer answer() {
			return Answer.badRequest(String.valueOf(getMessage()));
		}

	}

}
