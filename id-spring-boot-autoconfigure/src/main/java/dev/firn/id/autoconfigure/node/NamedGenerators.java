package dev.firn.id.autoconfigure.node;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.autoconfigure.node.GeneratorStarter.Started;
import dev.firn.id.autoconfigure.properties.BeanNames;
import dev.firn.id.autoconfigure.properties.FirnProperties;
import dev.firn.id.autoconfigure.properties.GeneratorKeys;
import dev.firn.id.autoconfigure.properties.PropertyText;
import dev.firn.id.internal.text.InvalidSettingException;
import dev.firn.id.internal.text.Setting;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/** Makes the beans that {@link NamedGeneratorRegistrar} defines, and lists them. */
public final class NamedGenerators {

	private final Map<GeneratorKeys, GeneratorProperties> settings = new LinkedHashMap<>();

	private final Map<String, String> sources = new ConcurrentHashMap<>();

	private final FirnProperties shared;

	private final BeanFactory beans;

	public NamedGenerators(FirnProperties shared, Environment environment, BeanFactory beans) {
		this.shared = shared;
		this.beans = beans;
		GeneratorKeys.in(environment)
			.forEach((keys) -> this.settings.put(keys, GeneratorProperties.bind(keys, Binder.get(environment))));
		requireDistinctNamespaces();
	}

	/** Some file systems do not tell names apart by their case. */
	private void requireDistinctNamespaces() {
		Map<String, String> users = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
		users.put(this.shared.namespace(), "the unnamed generator (firn.namespace)");
		this.settings.forEach((keys, own) -> {
			String other = users.putIfAbsent(own.namespace(), "generator '" + keys.name() + "'");
			if (other != null) {
				throw PropertyText.refusal(keys.prefix() + ".namespace", own.namespace(),
						"is also the namespace of " + other + ".",
						"Give each generator a namespace of its own, which by default is its name. "
								+ "Where ids must never be equal, use one generator for both.");
			}
		});
	}

	/** The factory method of each named generator's bean. */
	public SnowflakeGenerator start(String name, GeneratorStarter starter, IdLayout inherited) {
		GeneratorKeys keys = new GeneratorKeys(name);
		GeneratorProperties own = Objects.requireNonNull(this.settings.get(keys));
		try {
			Started started = starter.start(keys, own.over(this.shared), own.layout().toLayout(inherited));
			this.sources.put(name, started.source());
			return started.generator();
		}
		catch (StartRefusedException ex) {
			throw refusal(keys, ex.setting(), ex.problem(), ex.remedy(), ex);
		}
		catch (InvalidSettingException ex) {
			String key = ex.settingIn(keys.names());
			throw refusal(keys, key, key + ": " + ex.problem, ex.remedy, ex);
		}
	}

	private static StartRefusedException refusal(GeneratorKeys keys, @Nullable String setting, String problem,
			String remedy, RuntimeException cause) {
		String key = Objects.requireNonNullElse(setting, "");
		boolean mustFitLayout = key.equals("firn.node.number") || key.equals("firn.node.network")
				|| key.startsWith("firn.node.zones.");
		String orWiden = mustFitLayout
				? " All generators share firn.node.*, so it must also fit " + keys.names().of(Setting.NODE_BITS) + "."
				: "";
		// The cause may name the unnamed generator's key, so only what lies below it is
		// kept.
		StartRefusedException refusal = new StartRefusedException(keys.say(problem), remedy + orWiden,
				cause.getCause());
		return key.isEmpty() ? refusal : refusal.about(key);
	}

	/** Returns every named generator, and starts those that are not yet running. */
	public List<NamedGenerator> all() {
		return this.settings.entrySet().stream().map((entry) -> {
			String name = entry.getKey().name();
			SnowflakeGenerator generator = this.beans.getBean(BeanNames.NAMED_GENERATOR + name,
					SnowflakeGenerator.class);
			// A test may have replaced the bean.
			return new NamedGenerator(entry.getKey(), entry.getValue().namespace(),
					this.sources.getOrDefault(name, NodePlan.CUSTOM), generator);
		}).toList();
	}

}
