package dev.firn.id.autoconfigure.typed;

import java.util.List;

import dev.firn.id.form.PublicIds;

import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.PriorityOrdered;
import org.springframework.core.env.Environment;

/**
 * Makes this application's keys known to the process, for {@code toString()}. As one of
 * the first post-processors it is made before the application's beans and destroyed after
 * them, so none of them sees {@code ord_(no key)}, which as a cache key would serve
 * another's order.
 */
public final class KeyRegistration implements BeanPostProcessor, PriorityOrdered, DisposableBean {

	/** Firn's own codec, as a bean. */
	public static final String CODEC_BEAN = "firnPublicIds";

	private final ListableBeanFactory beans;

	private final List<String> codecBeans;

	private final IdKeys keys;

	private volatile boolean complete;

	KeyRegistration(ListableBeanFactory beans, Environment environment, IdTypes types) {
		this.beans = beans;
		this.codecBeans = List.of(beans.getBeanNamesForType(PublicIds.class, true, false));
		this.keys = new IdKeys(KeyProperties.byPrefix(environment));
		PublicIds configured = this.codecBeans.stream().allMatch(CODEC_BEAN::equals) ? KeyProperties.codec(environment)
				: null;
		if (configured != null) {
			this.keys.share(configured);
		}
		types.all().forEach((type) -> this.keys.claim(type.type()));
		OpenKeys.ALL.add(this.keys);
	}

	/** Uses the application's own codec as soon as that bean exists. */
	@Override
	public Object postProcessAfterInitialization(Object bean, String name) {
		if (bean instanceof PublicIds codec && this.codecBeans.equals(List.of(name))) {
			this.keys.share(codec);
		}
		return bean;
	}

	/** Returns the keys, and for that makes the application's own codec if it is lazy. */
	public IdKeys keys() {
		if (!this.complete) {
			this.beans.getBeanProvider(PublicIds.class).ifAvailable(this.keys::share);
			this.complete = true;
		}
		return this.keys;
	}

	@Override
	public void destroy() {
		OpenKeys.ALL.remove(this.keys);
	}

	@Override
	public int getOrder() {
		return HIGHEST_PRECEDENCE;
	}

}
