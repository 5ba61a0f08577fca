package dev.firn.id.autoconfigure.ledger.redis;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.stream.Stream;

import dev.firn.id.ledger.LedgerException;
import org.jspecify.annotations.Nullable;

import org.springframework.dao.DataAccessException;

/**
 * Finds out whether Redis keeps what it confirms. Hosted servers refuse INFO in scripts,
 * or INFO, or CONFIG, so a setting is asked for in each way that there is.
 */
final class SettingsCheck {

	/** The refusal, with %s for the policy. The Lua script formats it too. */
	static final String EVICTS = "This Redis may evict the ledger, and ids could then repeat: its maxmemory-policy "
			+ "is %s. Set it to noeviction or a volatile-* policy.";

	/**
	 * How often the settings are read. Not with every write, since the server logs each
	 * command that it refuses.
	 */
	private static final Duration INTERVAL = Duration.ofMinutes(5);

	private volatile long dueAt = System.nanoTime();

	private volatile List<String> warnings = List.of();

	/** Kept, so that a probe that fails once does not lift the refusal. */
	private volatile @Nullable String evictingPolicy;

	List<String> warnings() {
		return this.warnings;
	}

	/**
	 * Throws if the server is known to evict.
	 * @param scriptInfo gives what INFO tells a script, and throws if the server is down
	 */
	void runIfDue(KeyOwner server, Supplier<String> scriptInfo) {
		if (System.nanoTime() - this.dueAt < 0) {
			return;
		}
		String info = scriptInfo.get();
		Optional<String> policy = field(info, "maxmemory_policy")
			.or(() -> ask(() -> server.info("memory"), "maxmemory_policy"))
			.or(() -> config(server, "maxmemory-policy"));
		policy.ifPresent(
				(it) -> this.evictingPolicy = (it.equals("noeviction") || it.startsWith("volatile")) ? null : it);
		String evicting = this.evictingPolicy;
		if (evicting != null) {
			throw new LedgerException(EVICTS.replace("%s", evicting));
		}
		Stream<String> eviction = policy.isPresent() ? Stream.of()
				: Stream.of("Redis does not tell its maxmemory-policy. Make sure that it is noeviction or "
						+ "volatile-*: any other may evict the ledger, and ids can then repeat.");
		Stream<String> durability = laxSetting(server, info).stream()
			.map((finding) -> "Redis " + finding + ", so a crash may lose a grant and ids can then repeat. It needs "
					+ "appendonly yes, appendfsync always and no-appendfsync-on-rewrite no.");
		this.warnings = Stream.concat(eviction, durability).toList();
		this.dueAt = System.nanoTime() + INTERVAL.toNanos();
	}

	private static Optional<String> laxSetting(KeyOwner server, String info) {
		Optional<String> appendOnly = field(info, "aof_enabled")
			.or(() -> ask(() -> server.info("persistence"), "aof_enabled"))
			.map((enabled) -> enabled.equals("1") ? "yes" : "no")
			.or(() -> config(server, "appendonly"));
		return unless("yes", "appendonly", appendOnly)
			.or(() -> unless("always", "appendfsync", config(server, "appendfsync")))
			.or(() -> unless("no", "no-appendfsync-on-rewrite", config(server, "no-appendfsync-on-rewrite")));
	}

	private static Optional<String> unless(String safe, String name, Optional<String> value) {
		return value.isEmpty() ? Optional.of("does not tell its " + name)
				: value.filter((it) -> !it.equals(safe)).map((it) -> "runs with " + name + " " + it);
	}

	private static Optional<String> field(String info, String name) {
		return info.lines()
			.filter((line) -> line.startsWith(name + ":"))
			.findAny()
			.map((line) -> line.substring(name.length() + 1));
	}

	private static Optional<String> config(KeyOwner server, String name) {
		return ask(() -> server.config(name), name);
	}

	private static Optional<String> ask(Supplier<@Nullable Properties> command, String name) {
		try {
			return Optional.ofNullable(command.get()).map((reply) -> reply.getProperty(name));
		}
		catch (DataAccessException ex) {
			return Optional.empty();
		}
	}

}
