package dev.firn.id.autoconfigure.mybatis.plus;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

import com.baomidou.mybatisplus.annotation.IdType;
import com.baomidou.mybatisplus.core.MybatisConfiguration;
import com.baomidou.mybatisplus.core.config.GlobalConfig;
import com.baomidou.mybatisplus.core.incrementer.DefaultIdentifierGenerator;
import com.baomidou.mybatisplus.core.incrementer.IdentifierGenerator;
import com.baomidou.mybatisplus.core.mapper.Mapper;
import com.baomidou.mybatisplus.core.metadata.TableInfo;
import com.baomidou.mybatisplus.core.metadata.TableInfoHelper;
import com.baomidou.mybatisplus.core.toolkit.GlobalConfigUtils;
import com.baomidou.mybatisplus.core.toolkit.IdWorker;
import dev.firn.id.SnowflakeGenerator;
import dev.firn.id.StartRefusedException;
import dev.firn.id.TypedId;
import dev.firn.id.autoconfigure.FirnSliceAutoConfiguration;
import dev.firn.id.autoconfigure.node.NodePlan;
import dev.firn.id.autoconfigure.persistence.GeneratedAttribute;
import dev.firn.id.autoconfigure.properties.PropertyText;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.apache.ibatis.session.Configuration;
import org.apache.ibatis.session.SqlSessionFactory;
import org.jspecify.annotations.Nullable;

import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.PriorityOrdered;
import org.springframework.core.ResolvableType;

/**
 * Replaces the generator of each MyBatis-Plus factory, and of {@link IdWorker}. An
 * {@link IdentifierGenerator} bean would miss the factories that are built by hand.
 */
final class Takeover implements BeanPostProcessor, PriorityOrdered, SmartInitializingSingleton {

	private static final Log logger = LogFactory.getLog(Takeover.class);

	/** MyBatis-Plus cuts an id down to these without a word. */
	private static final Set<Class<?>> TOO_NARROW = Set.of(Integer.class, Short.class, Byte.class, Double.class,
			Float.class);

	private final Map<String, Configuration> factories = new ConcurrentHashMap<>();

	private final IdentifierGenerator replacement = (entity) -> nextId();

	private final ConfigurableListableBeanFactory beans;

	private volatile @Nullable SnowflakeGenerator guarded;

	Takeover(ConfigurableListableBeanFactory beans) {
		this.beans = beans;
	}

	@Override
	public Object postProcessAfterInitialization(Object bean, String name) {
		if (bean instanceof NodePlan plan) {
			// Before the claim, which would record a layout that has to change.
			new OverlapGuard(plan.layout(), plan.zone()).check(Instant.now(), List.of());
		}
		if (bean instanceof SqlSessionFactory factory
				&& factory.getConfiguration() instanceof MybatisConfiguration plus) {
			GlobalConfig settings = GlobalConfigUtils.getGlobalConfig(plus);
			IdentifierGenerator old = settings.getIdentifierGenerator();
			if (old != null && !old.equals(this.replacement) && old.getClass() != DefaultIdentifierGenerator.class) {
				throw refusal(
						"would replace the application's IdentifierGenerator, " + old.getClass().getName()
								+ ", whose ids Firn cannot know.",
						"Remove the property. Or remove that generator, and set firn.minimum-id to its largest id.");
			}
			settings.setIdentifierGenerator(this.replacement);
			IdWorker.setIdentifierGenerator(this.replacement);
			this.factories.put(name, plus);
		}
		return bean;
	}

	/** Another post-processor may depend on a mapper. */
	@Override
	public int getOrder() {
		return LOWEST_PRECEDENCE;
	}

	@Override
	public void afterSingletonsInstantiated() {
		// Lazy factories pass through this post-processor only now.
		this.beans.getBeansOfType(SqlSessionFactory.class);
		if (this.factories.isEmpty()) {
			throw refusal("finds no SqlSessionFactory bean of MyBatis-Plus.",
					"Use its starter, or its MybatisSqlSessionFactoryBean. Otherwise remove the property.");
		}
		this.factories.values()
			.stream()
			.flatMap((factory) -> factory.getMapperRegistry().getMappers().stream())
			.map((mapper) -> ResolvableType.forClass(mapper).as(Mapper.class).getGeneric().toClass())
			.flatMap((entity) -> Stream.ofNullable(TableInfoHelper.getTableInfo(entity)))
			.forEach(Takeover::checkKey);
		// A destroy method can still insert, since the generator is closed after it.
		for (String generator : this.beans.getBeanNamesForType(SnowflakeGenerator.class)) {
			this.factories.keySet().forEach((factory) -> this.beans.registerDependentBean(generator, factory));
		}
		this.guarded = guard();
	}

	private static void checkKey(TableInfo table) {
		if (!table.havePK() || table.getIdType() != IdType.ASSIGN_ID
				|| GeneratedAttribute.in(table.getEntityType())
					.stream()
					.anyMatch((attribute) -> attribute.name().equals(table.getKeyProperty()))) {
			return;
		}
		boolean typed = TypedId.class.isAssignableFrom(table.getKeyType());
		if (typed || TOO_NARROW.contains(table.getKeyType())) {
			throw refusal(
					"cannot assign an id to " + table.getEntityType().getName() + "." + table.getKeyProperty()
							+ ", which is of type " + table.getKeyType().getSimpleName() + ".",
					(typed ? "Add @SnowflakeId" : "Use Long or String")
							+ ", or give its @TableId a type other than ASSIGN_ID.");
		}
	}

	/** An insert may come before start-up has ended, and meets the guard too. */
	private long nextId() {
		SnowflakeGenerator generator = this.guarded;
		if (generator == null) {
			generator = Optional.ofNullable(guard())
				.orElseThrow(() -> new IllegalStateException(OnAssignId.KEY + " needs a SnowflakeGenerator bean, "
						+ "and there is none. Remove firn.enabled=false, or define that bean."));
			this.guarded = generator;
		}
		return generator.nextId();
	}

	private @Nullable SnowflakeGenerator guard() {
		SnowflakeGenerator generator = this.beans.getBeanProvider(SnowflakeGenerator.class).getIfAvailable();
		// A test slice ignores zones, and meets no other node.
		if (generator != null && this.beans.getBeanNamesForType(FirnSliceAutoConfiguration.class).length == 0) {
			NodePlan plan = this.beans.getBeanProvider(NodePlan.class).getIfAvailable();
			OverlapGuard guard = new OverlapGuard(generator.layout(), (plan != null) ? plan.zone() : null);
			logger.info(guard.check(Instant.now(),
					this.factories.values()
						.stream()
						.map((factory) -> GlobalConfigUtils.getGlobalConfig(factory).getSequence())
						.toList()));
		}
		return generator;
	}

	private static StartRefusedException refusal(String problem, String remedy) {
		return PropertyText.refusal(OnAssignId.KEY, "true", problem, remedy);
	}

}
