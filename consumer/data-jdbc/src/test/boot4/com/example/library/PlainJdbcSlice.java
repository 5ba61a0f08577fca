package com.example.library;

import org.springframework.boot.jdbc.test.autoconfigure.JdbcTest;

@JdbcTest
abstract class PlainJdbcSlice {

}
