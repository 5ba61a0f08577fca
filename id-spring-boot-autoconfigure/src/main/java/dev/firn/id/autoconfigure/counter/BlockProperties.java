package dev.firn.id.autoconfigure.counter;

import java.math.BigInteger;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.properties.KnownKeys;
import dev.firn.id.autoconfigure.properties.PropertyText;
import dev.firn.id.block.CounterSettings;
import dev.firn.id.internal.text.InvalidSettingException;
import dev.firn.id.internal.text.Text;
import org.jspecify.annotations.Nullable;

import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.env.Environment;

/**
 * Named counters.
 *
 * @param size How many numbers a node fetches at a time. 1 makes plain counters, which
 * ask the database on every call.
 * @param timeout How long a caller may wait for numbers.
 * @param leap How far a counter whose database went back is lifted above the highest
 * number known. Unset, 10,000 times the counter's size. 0 refuses numbers instead, until
 * the counter's start is raised.
 * @param counters The size and start of single counters, by name. These fetch their first
 * block at start-up.
 * @param tickets Ticket servers, in place of the application's database.
 */
@ConfigurationProperties("firn.block")
record BlockProperties(@DefaultValue("1000") int size, @DefaultValue("5s") Duration timeout, @Nullable Long leap,
		@Nullable Map<String, Counter> counters, @DefaultValue Tickets tickets) {

	BlockProperties {
		settings("firn.block.", size, 1);
	}

	Set<String> names() {
		return configured().keySet();
	}

	CounterSettings settingsOf(String name) {
		return settings("firn.block.counters." + name + ".",
				Objects.requireNonNullElse(entryOf(name).size(), this.size),
				Objects.requireNonNullElse(startOf(name), 1L));
	}

	@Nullable Long startOf(String name) {
		return entryOf(name).start();
	}

	static String startKey(String name) {
		return "firn.block.counters." + name + ".start";
	}

	private Counter entryOf(String name) {
		// An environment variable cannot spell the hyphen of order-lines.
		return configured().getOrDefault(name,
				configured().getOrDefault(PropertyText.uniform(name), new Counter(null, null)));
	}

	private Map<String, Counter> configured() {
		return Objects.requireNonNullElse(this.counters, Map.of());
	}

	private static CounterSettings settings(String prefix, int size, long start) {
		try {
			return new CounterSettings(size, start);
		}
		catch (InvalidSettingException ex) {
			throw new InvalidSettingException(prefix + ex.setting, ex.problem, ex.remedy);
		}
	}

	/**
	 * The general check accepts any key below a map, and a mistyped start would let a
	 * counter run into existing rows.
	 */
	static void checkEntryKeys(Environment environment) {
		checkEntryKeys(environment, "firn.block.counters", "[a-z0-9][a-z0-9_-]{0,63}\\.(size|start)",
				"<name>.size or <name>.start, with a name of lower-case letters, digits, hyphens and underscores");
		checkEntryKeys(environment, "firn.block.tickets.servers", "[0-9]+\\.(url|username|password)",
				"<offset>.url, <offset>.username or <offset>.password");
		requireOneSpellingOfEachOffset(environment);
	}

	/** The binder would keep one of the two servers, and drop the other unseen. */
	private static void requireOneSpellingOfEachOffset(Environment environment) {
		Map<BigInteger, String> spellings = new HashMap<>();
		for (String key : KnownKeys.entriesOf("firn.block.tickets.servers", Binder.get(environment))) {
			String offset = key.substring(0, key.indexOf('.'));
			String other = spellings.putIfAbsent(new BigInteger(offset), offset);
			if (other != null && !other.equals(offset)) {
				throw PropertyText.refusal("firn.block.tickets.servers", offset,
						"and '" + Text.brief(other) + "' are one offset.",
						"Give each server an offset of its own, without a leading zero.");
			}
		}
	}

	private static void checkEntryKeys(Environment environment, String map, String pattern, String expected) {
		for (String key : KnownKeys.entriesOf(map, Binder.get(environment))) {
			if (!key.matches(pattern)) {
				throw new StartRefusedException(map + "." + Text.brief(key) + " is not a Firn property.",
						"Below " + map + ", use " + expected + ".")
					.about(map + "." + key);
			}
		}
	}

	/**
	 * One counter.
	 *
	 * @param size Replaces firn.block.size.
	 * @param start The lowest number to issue.
	 */
	record Counter(@Nullable Integer size, @Nullable Long start) {
	}

	/**
	 * Ticket servers.
	 *
	 * @param step The distance between two numbers of one ticket server, and so the most
	 * servers there can ever be. It cannot be changed.
	 * @param servers The url, username and password of each ticket server, by its offset
	 * from 0 to step - 1.
	 */
	record Tickets(@Nullable Integer step, @Nullable Map<Integer, Server> servers) {

		boolean isSet() {
			return this.step != null || (this.servers != null && !this.servers.isEmpty());
		}

	}

	/** One ticket server's database. */
	record Server(@Nullable String url, @Nullable String username, @Nullable String password) {
	}

}
