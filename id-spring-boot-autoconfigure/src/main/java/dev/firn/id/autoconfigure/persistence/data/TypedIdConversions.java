package dev.firn.id.autoconfigure.persistence.data;

import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

import dev.firn.id.TypedId;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

import org.springframework.aop.framework.ProxyFactory;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.config.SmartInstantiationAwareBeanPostProcessor;
import org.springframework.beans.factory.support.MergedBeanDefinitionPostProcessor;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.core.convert.converter.ConverterRegistry;
import org.springframework.core.convert.converter.GenericConverter;
import org.springframework.data.convert.CustomConversions;
import org.springframework.data.convert.CustomConversions.StoreConversions;
import org.springframework.data.mapping.model.SimpleTypeHolder;

/**
 * Adds typed ids to a store's {@link CustomConversions} beans, whoever defines them.
 * Those cannot be added to once built, so each gets a proxy. A converter that the
 * application has for one typed id comes first.
 */
public final class TypedIdConversions
		implements SmartInstantiationAwareBeanPostProcessor, MergedBeanDefinitionPostProcessor {

	private final Class<? extends CustomConversions> store;

	private final List<Class<?>> references;

	private final List<GenericConverter> readers;

	/**
	 * Serves one store.
	 * @param references classes that wrap an id, which is converted only if they count as
	 * simple
	 */
	public TypedIdConversions(Class<? extends CustomConversions> store, Class<?>... references) {
		this(store, List.of(), references);
	}

	/**
	 * Serves a store that also reads typed ids from something other than a number.
	 */
	public TypedIdConversions(Class<? extends CustomConversions> store, List<GenericConverter> readers,
			Class<?>... references) {
		this.store = store;
		this.readers = readers;
		this.references = List.of(references);
	}

	@Override
	public Object postProcessAfterInitialization(Object bean, String name) {
		if (!applies(bean.getClass())) {
			if (this.store.isInstance(bean)) {
				LogFactory.getLog(TypedIdConversions.class)
					.warn("Typed ids cannot be added to the bean '" + name + "', since " + bean.getClass().getName()
							+ " is final. To store typed ids through it, make that class not final.");
			}
			return bean;
		}
		ProxyFactory proxy = proxyFor(bean.getClass());
		proxy.setTarget(bean);
		proxy.addAdvice(new Addition((CustomConversions) bean));
		proxy.setFrozen(true);
		return proxy.getProxy(bean.getClass().getClassLoader());
	}

	/** Has the proxy's class made ahead of time, for a native image. */
	@Override
	public Class<?> determineBeanType(Class<?> type, String name) {
		return applies(type) ? proxyFor(type).getProxyClass(type.getClassLoader()) : type;
	}

	/**
	 * Only this kind of post-processor runs in AOT processing, where Spring Data maps the
	 * entities to generate repositories.
	 */
	@Override
	public void postProcessMergedBeanDefinition(RootBeanDefinition definition, Class<?> type, String name) {
	}

	private boolean applies(Class<?> type) {
		return this.store.isAssignableFrom(type) && !Modifier.isFinal(type.getModifiers());
	}

	private ProxyFactory proxyFor(Class<?> type) {
		ProxyFactory proxy = new ProxyFactory();
		proxy.setTargetClass(type);
		proxy.setProxyTargetClass(true);
		return proxy;
	}

	private final class Addition implements MethodInterceptor {

		private final CustomConversions ours;

		private final SimpleTypeHolder simpleTypes;

		Addition(CustomConversions theirs) {
			SimpleTypeHolder known = theirs.getSimpleTypeHolder();
			this.ours = new CustomConversions(StoreConversions.of(known),
					Stream.concat(TypedIdConverters.both().stream(), TypedIdConversions.this.readers.stream())
						.toList());
			this.simpleTypes = new SimpleTypeHolder(Set.of(TypedId.class), known) {
				@Override
				public boolean isSimpleType(Class<?> type) {
					return TypedId.class.isAssignableFrom(type) || known.isSimpleType(type);
				}
			};
		}

		@Override
		public @Nullable Object invoke(MethodInvocation call) throws Throwable {
			Object theirs = call.proceed();
			return switch (call.getMethod().getName()) {
				case "getSimpleTypeHolder" -> this.simpleTypes;
				case "isSimpleType" -> call.getArguments()[0] instanceof Class<?> type && (!isNo(theirs)
						|| isAboutATypedId(call) || TypedIdConversions.this.references.contains(type));
				case "registerConvertersIn" -> {
					ConverterRegistry registry = (ConverterRegistry) Objects.requireNonNull(call.getArguments()[0]);
					TypedIdConverters.registerIn(registry);
					TypedIdConversions.this.readers.forEach(registry::addConverter);
					yield null;
				}
				default -> (isNo(theirs) && isAboutATypedId(call)) ? askOurs(call) : theirs;
			};
		}

		private boolean isNo(@Nullable Object answer) {
			return Boolean.FALSE.equals(answer) || Optional.empty().equals(answer);
		}

		private boolean isAboutATypedId(MethodInvocation call) {
			for (Object argument : call.getArguments()) {
				if (argument instanceof Class<?> type && TypedId.class.isAssignableFrom(type)) {
					return true;
				}
			}
			return false;
		}

		private @Nullable Object askOurs(MethodInvocation call) throws Throwable {
			return AopUtils.invokeJoinpointUsingReflection(this.ours, call.getMethod(), call.getArguments());
		}

	}

}
