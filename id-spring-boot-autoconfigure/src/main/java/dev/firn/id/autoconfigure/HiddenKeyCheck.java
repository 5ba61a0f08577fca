package dev.firn.id.autoconfigure;

import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

import dev.firn.id.autoconfigure.typed.IdKeys;
import dev.firn.id.autoconfigure.typed.IdType;
import dev.firn.id.autoconfigure.typed.IdTypes;
import dev.firn.id.autoconfigure.typed.KeyProperties;
import dev.firn.id.autoconfigure.typed.KeyRegistration;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.ApplicationContext;

/**
 * Refuses an application whose hidden ids have no key, and reports keys that serve
 * nothing.
 */
record HiddenKeyCheck(IdTypes types, KeyRegistration registration,
		ApplicationContext context) implements SmartInitializingSingleton {

	@Override
	public void afterSingletonsInstantiated() {
		IdKeys keys = this.registration.keys();
		Set<String> idle = new TreeSet<>(keys.prefixesWithOwnKeys());
		for (IdType<?> type : this.types.known()) {
			if (type.hidden()) {
				String prefix = Objects.requireNonNull(type.prefix());
				if (keys.codec(prefix) == null) {
					throw type.noKey();
				}
				idle.remove(prefix);
			}
		}
		Log log = LogFactory.getLog(FirnFormAutoConfiguration.class);
		idle.forEach((prefix) -> log.warn(KeyProperties.propertyOf(prefix)
				+ " is set, but no hidden id was found with that prefix. Check its spelling."));
		if (!this.context.containsBean(KeyRegistration.CODEC_BEAN)
				&& !KeyProperties.typed(this.context.getEnvironment()).isEmpty()) {
			log.warn(KeyProperties.PROPERTY + " has no effect: the application defines its own PublicIds bean.");
		}
	}

}
