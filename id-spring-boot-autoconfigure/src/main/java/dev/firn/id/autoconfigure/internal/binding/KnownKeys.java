package dev.firn.id.autoconfigure.internal.binding;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

import dev.firn.id.StartRefusedException;
import dev.firn.id.internal.text.Text;

import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.handler.IgnoreTopLevelConverterNotFoundBindHandler;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.core.env.Environment;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * Refuses a key under {@code firn} that nothing reads, since a mistyped key would leave a
 * default in force unseen.
 */
public final class KnownKeys {

	/**
	 * A test holds these to the metadata. They are known whether or not their feature is
	 * on.
	 */
	public static final List<String> NAMES = Stream
		.of("enabled", "namespace", "counter-start", "minimum-id", "layout.preset", "layout.epoch", "layout.time-bits",
				"layout.node-bits", "layout.counter-bits", "node.source", "node.number", "node.directory",
				"node.network", "node.zone", "node.zones", "node.runway", "clock.max-step", "clock.max-skew",
				"clock.startup-wait", "health.readiness", "jdbc.initialize-schema", "jdbc.table-prefix",
				"zookeeper.connect-string", "web.enabled", "web.base-path", "web.max-count", "block.size",
				"block.timeout", "block.leap", "block.counters", "block.tickets.step", "block.tickets.servers",
				"postgres.install", "postgres.script", "postgres.number", "public-id.keys")
		.map("firn."::concat)
		.sorted()
		.toList();

	/** These have no value, only entries. */
	public static final List<String> MAPS = List.of("firn.node.zones", "firn.block.counters",
			"firn.block.tickets.servers");

	/** This has a value or numbered elements, and no message may show them. */
	public static final String SECRET_LIST = "firn.public-id.keys";

	/** What Kubernetes sets in every pod for a Service named firn or firn-something. */
	private static final Pattern SERVICE_LINK = Pattern
		.compile("firn(\\..+)?\\.(service\\.host|service\\.port(\\..+)?|port(\\.\\d+\\.(tcp|udp|sctp)(\\..+)?)?)");

	private final List<Key> keys;

	/** Also accepts whatever is below the prefix of a plug-in's properties. */
	public KnownKeys(ListableBeanFactory beans) {
		Stream<Key> plugIns = Stream.of(beans.getBeanDefinitionNames())
			.flatMap(
					(name) -> Stream.ofNullable(beans.findAnnotationOnBean(name, ConfigurationProperties.class, false)))
			.map(ConfigurationProperties::prefix)
			.filter((prefix) -> prefix.startsWith("firn.")
					&& NAMES.stream().noneMatch((key) -> key.startsWith(prefix + ".")))
			.map((prefix) -> new Key(prefix, true));
		this.keys = Stream.concat(NAMES.stream().map((name) -> new Key(name, MAPS.contains(name))), plugIns).toList();
	}

	/** Returns the keys below one of the {@link #MAPS}. An empty heading has none. */
	public static Set<String> entriesOf(String map, Binder binder) {
		return binder
			.bind(map, Bindable.mapOf(String.class, String.class), new IgnoreTopLevelConverterNotFoundBindHandler())
			.orElse(Map.of())
			.keySet();
	}

	/** Checks every key under {@code firn} that the filter accepts. */
	public void check(Environment environment, Predicate<ConfigurationPropertyName> filter) {
		for (ConfigurationPropertySource source : ConfigurationPropertySources.get(environment)) {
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
		if (this.keys.stream().anyMatch((key) -> key.accepts(name, variable))
				|| (variable && SERVICE_LINK.matcher(typed).matches())) {
			return;
		}
		ConfigurationProperty property = source.getConfigurationProperty(name);
		// YAML gives an empty value to a heading with nothing under it.
		if (property != null && property.getValue().toString().isBlank()
				&& this.keys.stream().map(Key::name).map(ConfigurationPropertyName::of).anyMatch(name::isAncestorOf)) {
			return;
		}
		// The value stays out of the message: under a mistyped key it may be a password.
		String nearest = NearestKey.to(typed, NAMES);
		throw new StartRefusedException(Text.brief(name.toString()) + " is not a Firn property.",
				"Did you mean " + nearest
						+ (variable ? " (" + nearest.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_") + ")" : "")
						+ "? Correct the key, or remove it.")
			.about(name.toString());
	}

	/** A key, and whether it is a map or a list, with keys below it. */
	private record Key(String name, boolean hasEntries) {

		boolean accepts(ConfigurationPropertyName typed, boolean variable) {
			// In an environment variable, a dash is either left out or an underscore.
			return isSpelled(this.name, typed) || (variable && isSpelled(this.name.replace('-', '.'), typed));
		}

		private boolean isSpelled(String spelling, ConfigurationPropertyName typed) {
			ConfigurationPropertyName key = ConfigurationPropertyName.of(spelling);
			boolean element = this.name.equals(SECRET_LIST) && key.isParentOf(typed)
					&& typed.isNumericIndex(key.getNumberOfElements());
			return key.equals(typed) || element || (this.hasEntries && key.isAncestorOf(typed));
		}

	}

}
