package dev.firn.id.autoconfigure;

import java.util.List;
import java.util.Map;
import java.util.Objects;

import dev.firn.id.IdLayout;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.autoconfigure.actuator.HealthPart;
import dev.firn.id.autoconfigure.node.GeneratorConfiguration;
import dev.firn.id.autoconfigure.node.IgnoredSettings;
import dev.firn.id.autoconfigure.node.MigrationWait;
import dev.firn.id.autoconfigure.node.MinimumIdCheck;
import dev.firn.id.autoconfigure.node.NamedGeneratorConfiguration;
import dev.firn.id.autoconfigure.node.NodeProperties;
import dev.firn.id.autoconfigure.node.ZoneRanges;
import dev.firn.id.autoconfigure.properties.BeanNames;
import dev.firn.id.autoconfigure.properties.KnownKeys;
import dev.firn.id.autoconfigure.properties.OnFirnEnabled;
import dev.firn.id.ledger.Ledger;

import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.sql.init.dependency.DependsOnDatabaseInitialization;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.ImportRuntimeHints;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;

/**
 * Defines the {@link IdLayout}, {@link SnowflakeGenerator} and {@link Zones} beans from
 * the {@code firn.*} properties. The first two yield to the application's own, and a
 * {@link Ledger} bean replaces the node source's ledger.
 */
@AutoConfiguration
@Conditional(OnFirnEnabled.class)
@EnableConfigurationProperties(NodeProperties.class)
@Import({ SharedConfiguration.class, GeneratorConfiguration.class, NamedGeneratorConfiguration.class })
@ImportRuntimeHints(FirnRuntimeHints.class)
public final class FirnAutoConfiguration {

	FirnAutoConfiguration() {
	}

	@Bean
	static BeanFactoryPostProcessor firnKeyCheck(Environment environment) {
		return (beanFactory) -> new KnownKeys(beanFactory, environment).check((name) -> true);
	}

	@Bean
	static MinimumIdCheck firnMinimumIdCheck(ConfigurableListableBeanFactory beans) {
		return new MinimumIdCheck(beans);
	}

	@Bean(BeanNames.MIGRATED)
	@DependsOnDatabaseInitialization
	MigrationWait.Migrated firnMigrated() {
		return new MigrationWait.Migrated();
	}

	@Bean(BeanNames.MIGRATION_WAIT)
	@Lazy
	MigrationWait firnMigrationWait(ConfigurableListableBeanFactory beans) {
		return new MigrationWait(beans);
	}

	/**
	 * Warns of node settings that the application's own generator ignores, unless named
	 * generators use them.
	 */
	@Bean
	@ConditionalOnMissingBean(value = IgnoredSettings.class, name = BeanNames.NODE_SOURCE)
	IgnoredSettings firnSettingsBesideOwnGenerator(NodeProperties node) {
		return IgnoredSettings.byOwnGenerator(node);
	}

	@Bean
	HealthPart firnIgnoredSettingsHealth(ObjectProvider<IgnoredSettings> ignored) {
		List<String> warnings = ignored.stream().flatMap((it) -> it.warnings().stream()).toList();
		return (report) -> warnings.forEach(report::warn);
	}

	@Bean
	Zones firnZones(NodeProperties node, IdLayout layout) {
		return new Zones(ZoneRanges.parse(Objects.requireNonNullElse(node.zones(), Map.of()), layout));
	}

}
