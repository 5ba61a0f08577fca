package dev.firn.id.autoconfigure.ledger.redis;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;

import dev.firn.id.internal.limits.RecordLimit;
import dev.firn.id.internal.store.KeyedRecord;
import dev.firn.id.ledger.Ledger;
import dev.firn.id.ledger.LedgerException;
import dev.firn.id.ledger.Namespace;
import dev.firn.id.ledger.NodeRecord;
import dev.firn.id.ledger.NodeRecordFormat;
import org.jspecify.annotations.Nullable;

import org.springframework.core.NestedExceptionUtils;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.connection.RedisConnectionFactory;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;

/**
 * A ledger in two Redis keys for each namespace. Reads are scripts too, so that a client
 * that prefers replicas still sends them to the primary.
 */
final class RedisLedger implements Ledger {

	/**
	 * Runs with each write, so a changed eviction policy is refused at once, if the
	 * server allows INFO in scripts.
	 */
	private static final String REFUSE_EVICTION = """
			local info = redis.pcall('INFO', 'memory')
			local policy = type(info) == 'string' and string.match(info, 'maxmemory_policy:(%S+)')
			if policy and policy ~= 'noeviction' and not string.match(policy, '^volatile') then
			  return redis.error_reply(string.format('FIRN EVICTS', policy))
			end
			""".replace("EVICTS", SettingsCheck.EVICTS);

	/**
	 * Versions are compared as text, since Lua's numbers have 53 bits. A client that
	 * reconnects may send a write twice, and the second must not report a conflict. A
	 * stored version of 0 is damage, and must not pass for an absent record.
	 */
	private static final RedisScript<String> COMPARE_AND_SET = script(REFUSE_EVICTION + """
			local current = redis.call('HGET', KEYS[1], ARGV[1])
			local version = not current and '0'
			  or string.match(current, '^v1 number=' .. ARGV[1] .. ' version=(%-?[1-9]%d*) ')
			if version ~= ARGV[2] and current ~= ARGV[3] then
			  return 'false'
			end
			redis.call('HSET', KEYS[1], ARGV[1], ARGV[3])
			return 'true'
			""");

	private static final RedisScript<String> RECORD_LAYOUT = script(REFUSE_EVICTION + """
			redis.call('SET', KEYS[1], ARGV[1], 'NX')
			return redis.call('GET', KEYS[1])
			""");

	/**
	 * Returns fields and values in turn. An ACL written for an older release has neither
	 * HLEN nor HGETALL, and there each value is looked up under the number in it.
	 */
	@SuppressWarnings("unchecked")
	private static final RedisScript<List<String>> RECORDS = RedisScript.of("""
			local count = redis.pcall('HLEN', KEYS[1])
			if type(count) ~= 'number' then count = #redis.call('HVALS', KEYS[1]) end
			if count > tonumber(ARGV[1]) then return redis.error_reply('FIRN ' .. ARGV[2]) end
			local all = redis.pcall('HGETALL', KEYS[1])
			if not all.err then return all end
			all = {}
			for i, line in ipairs(redis.call('HVALS', KEYS[1])) do
			  local field = string.match(line, ' number=(%d+) ')
			  all[2 * i - 1] = field and redis.call('HGET', KEYS[1], field) == line and field or '?'
			  all[2 * i] = line
			end
			return all
			""", (Class<List<String>>) (Class<?>) List.class);

	/** The key, which it does not use, takes it to the namespace's own server. */
	private static final RedisScript<String> TIME = script("""
			local now = redis.pcall('TIME')
			return not now.err and now[1] .. string.format('%03d', math.floor(now[2] / 1000))
			""");

	private static final RedisScript<String> INFO = script("""
			local info = redis.pcall('INFO')
			return type(info) == 'string' and info or ''
			""");

	private static final RedisScript<String> RECORD = script("return redis.call('HGET', KEYS[1], ARGV[1])");

	private static final RedisScript<String> LAYOUT = script("return redis.call('GET', KEYS[1])");

	private final RedisConnectionFactory connections;

	private final StringRedisTemplate redis;

	private final SettingsCheck settings = new SettingsCheck();

	RedisLedger(RedisConnectionFactory connections) {
		this.connections = connections;
		this.redis = new StringRedisTemplate(connections);
	}

	@Override
	public List<NodeRecord> records(Namespace namespace) {
		List<String> all = run(RECORDS, nodesKey(namespace), Integer.toString(RecordLimit.MAX),
				RecordLimit.exceededIn(namespace.name()))
			.orElseThrow();
		return IntStream.range(0, all.size() / 2)
			.mapToObj((i) -> parse(namespace, all.get(2 * i), all.get(2 * i + 1)))
			.toList();
	}

	@Override
	public Optional<NodeRecord> record(Namespace namespace, int number) {
		String field = Integer.toString(number);
		return run(RECORD, nodesKey(namespace), field).map((line) -> parse(namespace, field, line));
	}

	@Override
	public boolean compareAndSet(Namespace namespace, long expectedVersion, NodeRecord next) {
		return Boolean.parseBoolean(write(COMPARE_AND_SET, nodesKey(namespace), Integer.toString(next.number()),
				Long.toString(expectedVersion), NodeRecordFormat.format(next)));
	}

	@Override
	public Optional<String> layout(Namespace namespace) {
		return run(LAYOUT, layoutKey(namespace));
	}

	@Override
	public String recordLayout(Namespace namespace, String layout) {
		return write(RECORD_LAYOUT, layoutKey(namespace), layout);
	}

	@Override
	public OptionalLong time() {
		return time(new Namespace("default"));
	}

	/** Some hosted servers refuse TIME in a script. */
	@Override
	public OptionalLong time(Namespace namespace) {
		String key = nodesKey(namespace);
		return OptionalLong.of(run(TIME, key).map(Long::valueOf)
			.or(() -> call(new KeyOwner(this.connections, key)::time))
			.orElseThrow());
	}

	@Override
	public String resetStatement(Namespace namespace) {
		return "DEL " + layoutKey(namespace) + " " + nodesKey(namespace);
	}

	@Override
	public List<String> warnings() {
		return this.settings.warnings();
	}

	private String write(RedisScript<String> script, String key, Object... arguments) {
		this.settings.runIfDue(new KeyOwner(this.connections, key), () -> run(INFO, key).orElse(""));
		return run(script, key, arguments).orElseThrow();
	}

	private <T> Optional<T> run(RedisScript<T> script, String key, Object... arguments) {
		return call(() -> this.redis.execute(script, List.of(key), arguments));
	}

	private static <T> Optional<T> call(Supplier<@Nullable T> command) {
		try {
			return Optional.ofNullable(command.get());
		}
		catch (DataAccessException ex) {
			String cause = String.valueOf(NestedExceptionUtils.getMostSpecificCause(ex).getMessage());
			throw new LedgerException(cause.startsWith("FIRN ") ? cause.substring("FIRN ".length())
					: "The Redis call failed: " + cause + ". Check the server and spring.data.redis.*.", ex);
		}
	}

	private static NodeRecord parse(Namespace namespace, String field, String line) {
		return KeyedRecord.parse(field, line, "field " + field + " of " + nodesKey(namespace));
	}

	/** The braces put a namespace's keys in one cluster slot. */
	private static String nodesKey(Namespace namespace) {
		return "firn:{" + namespace + "}:nodes";
	}

	private static String layoutKey(Namespace namespace) {
		return "firn:{" + namespace + "}:layout";
	}

	private static RedisScript<String> script(String source) {
		return RedisScript.of(source, String.class);
	}

}
