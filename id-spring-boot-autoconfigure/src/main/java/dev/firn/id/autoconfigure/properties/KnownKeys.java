package dev.firn.id.autoconfigure.properties;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import dev.firn.id.StartRefusedException;
import dev.firn.id.internal.text.Text;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.handler.IgnoreTopLevelConverterNotFoundBindHandler;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.core.env.Environment;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.util.function.SingletonSupplier;

/**
 * Refuses a key under {@code firn} that nothing reads, since a mistyped key would leave a
 * default in force unseen.
 */
public final class KnownKeys {

	/**
	 * A test compares these with the configuration metadata. They are known whether or
	 * not their feature is on. Those of the named generators are {@link GeneratorKeys}.
	 */
	public static final List<String> NAMES = Stream
		.of("enabled", "namespace", "counter-start", "minimum-id", "layout.preset", "layout.epoch", "layout.time-bits",
				"layout.node-bits", "layout.counter-bits", "node.source", "node.number", "node.directory",
				"node.network", "node.zone", "node.zones", "node.runway", "clock.max-step", "clock.max-skew",
				"clock.startup-wait", "health.readiness", "jdbc.initialize-schema", "jdbc.table-prefix",
				"zookeeper.connect-string", "web.enabled", "web.base-path", "web.max-count", "block.size",
				"block.timeout", "block.leap", "block.counters", "block.tickets.step", "block.tickets.servers",
				"postgres.install", "postgres.script", "postgres.number", "kubernetes.namespace",
				"mybatis-plus.assign-id", "jdbc.functions", "jdbc.functions-script", "generators", "public-id.keys",
				"public-id.prefixes", "series")
		.map("firn."::concat)
		.sorted()
		.toList();

	/** These have no value, only entries. */
	public static final List<String> MAPS = List.of("firn.node.zones", "firn.block.counters",
			"firn.block.tickets.servers", "firn.series");

	/** This has a value or numbered elements, and no message may show them. */
	public static final String SECRET_LIST = "firn.public-id.keys";

	/** The same for one prefix, in any spelling of the heading. */
	public static final Pattern PREFIX_SECRET_LIST = Pattern
		.compile("firn\\.public[-.]?id\\.prefixes\\.(?<prefix>[a-z]{1,16})\\.keys(\\[\\d+])?");

	/** What Kubernetes sets in every pod for a Service named firn or firn-something. */
	private static final Pattern SERVICE_LINK = Pattern
		.compile("firn(\\..+)?\\.(service\\.host|service\\.port(\\..+)?|port(\\.\\d+\\.(tcp|udp|sctp)(\\..+)?)?)");

	private final Environment environment;

	private final Supplier<List<Key>> ownKeys;

	/** Finding these reads every bean's annotations, so it waits until a key needs it. */
	private final Supplier<List<Key>> plugInKeys;

	/** Also accepts whatever is below the prefix of a plug-in's properties. */
	public KnownKeys(ListableBeanFactory beans, Environment environment) {
		this.environment = environment;
		this.ownKeys = SingletonSupplier.of(() -> ownKeys(environment));
		this.plugInKeys = SingletonSupplier.of(() -> plugInKeys(beans));
	}

	private static List<Key> ownKeys(Environment environment) {
		return Stream.concat(NAMES.stream(), GeneratorKeys.in(environment).stream().flatMap(GeneratorKeys::all))
			.filter((name) -> !name.equals(GeneratorKeys.HEADING))
			.map((name) -> new Key(name, MAPS.contains(name)))
			.toList();
	}

	private static List<Key> plugInKeys(ListableBeanFactory beans) {
		return Stream.of(beans.getBeanDefinitionNames())
			.flatMap(
					(name) -> Stream.ofNullable(beans.findAnnotationOnBean(name, ConfigurationProperties.class, false)))
			.map(ConfigurationProperties::prefix)
			.filter((prefix) -> prefix.startsWith("firn.")
					&& NAMES.stream().noneMatch((key) -> key.startsWith(prefix + ".")))
			.map((prefix) -> new Key(prefix, true))
			.toList();
	}

	private boolean anyKey(Predicate<Key> test) {
		return this.ownKeys.get().stream().anyMatch(test) || this.plugInKeys.get().stream().anyMatch(test);
	}

	/** Returns the keys below one of the {@link #MAPS}. An empty heading has none. */
	public static Set<String> entriesOf(String map, Binder binder) {
		return binder
			.bind(map, Bindable.mapOf(String.class, String.class), new IgnoreTopLevelConverterNotFoundBindHandler())
			.orElse(Map.of())
			.keySet();
	}

	/** Checks every key under {@code firn} that the filter accepts. */
	public void check(Predicate<ConfigurationPropertyName> filter) {
		for (ConfigurationPropertySource source : ConfigurationPropertySources.get(this.environment)) {
			if (source instanceof IterableConfigurationPropertySource names) {
				names.stream()
					.filter(Spelling.FIRN::isAncestorOf)
					.filter(filter)
					.forEach((name) -> check(source, name));
			}
		}
	}

	private void check(ConfigurationPropertySource source, ConfigurationPropertyName name) {
		boolean variable = source.getUnderlyingSource() instanceof SystemEnvironmentPropertySource;
		String typed = name.toString().replace('[', '.').replace("]", "");
		if (PREFIX_SECRET_LIST.matcher(name.toString()).matches() || (variable && SERVICE_LINK.matcher(typed).matches())
				|| anyKey((key) -> key.accepts(name, variable))) {
			return;
		}
		if (GeneratorKeys.isEmptyHeading(source.getConfigurationProperty(name))
				&& (name.toString().equals(GeneratorKeys.HEADING) || anyKey((key) -> key.isBelow(name, variable)))) {
			return;
		}
		// The value stays out of the message: under a mistyped key it may be a password.
		String nearest = NearestKey.to(typed, candidatesFor(typed));
		throw new StartRefusedException(Text.brief(name.toString()) + " is not a Firn property.",
				"Did you mean " + nearest
						+ (variable ? " (" + nearest.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_") + ")" : "")
						+ "? Correct the key, or remove it.")
			.about(name.toString());
	}

	/** A key that is meant for a named generator is answered with one of those. */
	private List<String> candidatesFor(String typed) {
		String[] words = typed.split("\\.", -1);
		if (words.length > 3 && typed.matches("firn\\.public[-.]?id\\.prefix.*")) {
			return List.of("firn.public-id.prefixes.<prefix>.keys");
		}
		// All generators share the node and the clock.
		if (!words[1].startsWith("generator") || (words.length > 4 && words[3].matches("node|clock"))) {
			return NAMES;
		}
		String meant = (words.length > 2 && GeneratorKeys.isName(words[2])) ? words[2] : "name";
		return Stream.concat(GeneratorKeys.in(this.environment).stream(), Stream.of(new GeneratorKeys(meant)))
			.flatMap(GeneratorKeys::all)
			.toList();
	}

	/** A key, and whether it is a map or a list, with keys below it. */
	private record Key(String name, boolean hasEntries) {

		boolean accepts(ConfigurationPropertyName typed, boolean variable) {
			// In an environment variable, a dash is either left out or an underscore.
			return isSpelled(this.name, typed) || (variable && isSpelled(this.name.replace('-', '.'), typed));
		}

		boolean isBelow(ConfigurationPropertyName heading, boolean variable) {
			return heading.isAncestorOf(ConfigurationPropertyName.of(this.name))
					|| (variable && heading.isAncestorOf(ConfigurationPropertyName.of(this.name.replace('-', '.'))));
		}

		private boolean isSpelled(String spelling, ConfigurationPropertyName typed) {
			ConfigurationPropertyName key = ConfigurationPropertyName.of(spelling);
			boolean element = this.name.equals(SECRET_LIST) && key.isParentOf(typed)
					&& typed.isNumericIndex(key.getNumberOfElements());
			return key.equals(typed) || element || (this.hasEntries && key.isAncestorOf(typed));
		}

	}

}
