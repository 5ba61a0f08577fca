package dev.firn.small.firn;

import org.springframework.data.repository.CrudRepository;

interface Notes extends CrudRepository<Note, Long> {

}
